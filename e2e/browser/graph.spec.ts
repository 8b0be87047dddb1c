import fc from "fast-check";
import { seal } from "../../dist/index.js";
import { jsonFile } from "../../fixtures/cases.ts";
import { expectLegibleGraph } from "../support/graph.ts";
import { expect, test } from "../support/page-test.ts";

const TYPES = [
  "human_initiation",
  "doctor_order",
  "lab_result",
  "specimen_collection",
  "note",
  "second_opinion",
];
const PARTIES = ["Example Clinic", "Example Regional Laboratory Services", "Insurer", "Review", "保険会社"];

function randomCase(steps, number) {
  const events = steps.map(([type, organization, links], at) => ({
    event_id: `e${at}`,
    case_id: `random-${number}`,
    event_type: at === steps.length - 1 ? "insurance_claim" : type,
    sequence: at,
    organization,
    timestamp: `2026-07-${10 + (at >> 2)}T09:00:00Z`,
    predecessor_event_ids: at === 0 ? [] : [...new Set(links.map((back) => `e${Math.max(0, at - back)}`))],
  }));
  return seal([jsonFile("draft.json", { events })]);
}

test("random cases of up to 60 events are legible", async ({ workbench, page }) => {
  const links = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 });
  const step = fc.tuple(fc.constantFrom(...TYPES), fc.constantFrom(...PARTIES), links);
  const sizes = [8, 20, 30, 45, 60, 60];
  const cases = await Promise.all(
    sizes.map((numRuns, seed) => randomCase(fc.sample(step, { seed, numRuns, unbiased: true }), seed)),
  );
  await workbench.drop(...cases.map(([{ bundle }], at) => ({ name: `${at}.json`, bytes: bundle })));
  for (const _ of sizes) {
    const name = await workbench.nextCase();
    await expect(page.locator(".graph-count")).toContainText(`${sizes[name.at(-1)]} events`);
    await expectLegibleGraph(page, name, { mayScroll: true });
  }
});

test("a stack opens and closes, and selecting lights the lineage without moving anything", async ({
  workbench,
  page,
}) => {
  await workbench.openDispute("lab/denied");
  const graph = page.getByTestId("graph");
  const linkCount = () => graph.locator(".graph-canvas").evaluate(({ _cyreg }) => _cyreg.cy.edges().length);
  await workbench.press("Next failure");
  await workbench.drawn(".lit").toEqual(["claim"]);
  const folded = await linkCount();
  await page.getByText("Implied links").click();
  await expect.poll(linkCount).toBeGreaterThan(folded);
  await expectLegibleGraph(page, "with implied links", { mayScroll: true });
  await page.getByText("Implied links").click();

  await workbench.press("Lab order ×5", graph);
  const order = graph.getByRole("button", { name: /^Lab order\s*Lipid panel/ });
  await order.hover();
  const before = await order.boundingBox();
  await order.click();
  await workbench.drawn("node.related").toEqual(expect.arrayContaining(["visit", "claim"]));
  await workbench.drawn("node.related").not.toContain("auth-decision");
  expect(await order.boundingBox()).toEqual(before);
  await workbench.expectAccessible("an opened stack");

  await workbench.tab("Events");
  await workbench.tab("Graph");
  await workbench.press("Stack Lab order again", graph);
  await expect(page.locator(".graph-count")).toContainText("29 events in 16 boxes");
  await expectLegibleGraph(page, "closed again");
});

test("the focus stays in the graph when Enter opens and closes a stack", async ({ workbench, page }) => {
  await workbench.openDispute("lab/denied");
  const button = (name) => page.getByTestId("graph").getByRole("button", { name }).first();
  await button("Lab order ×5").press("Enter");
  await expect(button(/^Lab order\s*HbA1c/)).toBeFocused();
  await button("Stack Lab order again").press("Enter");
  await expect(button("Lab order ×5")).toBeFocused();
});
