import { createHash } from "node:crypto";
import { edited, textOf } from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

const VALID = "more/valid-bound";
const copyWith = (members) => edited(VALID, ({ events }) => Object.assign(events[2], members), "bundle.json");
const labelOf = ({ name, bytes }) =>
  `${name} (${createHash("sha256").update(bytes).digest("hex").slice(0, 8)})`;

async function openCopies(workbench, copies) {
  for (const [index, { name, bytes }] of copies.entries()) {
    await workbench.page
      .getByTestId("evidence-input")
      .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(bytes) });
    await expect(workbench.page.getByRole("button", { name: `Evidence ${index + 1} file` })).toBeVisible();
    await expect(workbench.decision).toBeVisible();
  }
  await (await workbench.dropDown("Evidence")).locator(".entry .list-item").last().click();
  await workbench.tab("Compare");
}

test("comparing finds the one altered field, and the copy that matches", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.drop(
    edited(VALID, ({ events }) => Object.assign(events[2], { actor: "OtherLab" }), "second.json"),
  );
  await expect(workbench.decision).toHaveText("REJECTED");
  await workbench.tab("Compare");
  await expect(page.getByTestId("change").locator("tbody :is(strong, td)")).toHaveText([
    "Actor",
    '"LabAgent"',
    '"OtherLab"',
  ]);
  await expect(page.getByTestId("standing")).toHaveText([
    /valid-bound.bundle.json matches/,
    /second.json does not match/,
  ]);
  await workbench.drawn(".altered, .added, .removed", "comparison-graph").toEqual(["evt-lab_result"]);
});

test("Compare marks a change far into a text, and unmasks a value on request", async ({
  workbench,
  page,
}) => {
  const copy = (amount, authorization, api_key) =>
    copyWith({
      note: `${"The sample was taken as ordered. ".repeat(100)}Pay ${amount} EUR.`,
      authorization,
      api_key,
    });
  await openCopies(workbench, [copy(120, "PA-2026-0412", "oldkey"), copy(920, "PA-2026-0999", "newkey")]);
  const change = page.getByTestId("change");
  await expect(change.locator("mark")).toHaveText(["120", "920", "0412", "0999"]);
  await expect(change).toContainText("characters left out");
  await expect(change).toContainText("The values differ in what is masked.");
  await expect(change).not.toContainText("newkey");
  await workbench.expectAccessible("a comparison");
  await page.getByLabel("Show masked values").check();
  await expect(change.locator("mark")).toHaveText(["120", "920", "0412", "0999", "oldkey", "newkey"]);
});

test("Compare draws an event that fails in both copies as failing", async ({ workbench, page }) => {
  const forged = copyWith({ actor: "OtherLab" });
  await openCopies(workbench, [forged, { ...forged, bytes: Buffer.from(`${textOf(forged)}\n`) }]);
  await workbench.drawn("node.failure", "comparison-graph").toEqual(["evt-lab_result"]);
  await expect(page.getByTestId("comparison-graph")).toContainText("both fail");
});

test("two copies of one name, and a what-if copy, each have a name of their own", async ({
  workbench,
  page,
}) => {
  const copies = [copyWith({}), copyWith({ actor: "OtherLab" })];
  const labels = copies.map(labelOf);
  await openCopies(workbench, copies);
  await expect((await workbench.dropDown("Evidence")).locator(".entry-name")).toHaveText(labels);
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("standing")).toContainText(labels);
  await workbench.press("What if");
  await expect(workbench.decision).toContainText("simulated");
  await workbench.tab("Compare");
  await page.getByLabel("Compare with").selectOption(labels[1]);
  await expect(page.getByTestId("standing")).toContainText([
    `A ${labels[1]}`,
    `B The what-if copy of ${labels[1]}`,
  ]);
  await workbench.press(/^Queue/);
  await expect(page.getByTestId("queue").locator("td.file")).toHaveText(labels.toReversed());
});
