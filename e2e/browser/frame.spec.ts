import { textOf } from "../../fixtures/cases.ts";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { expectLegibleGraph } from "../support/graph.ts";
import { expect, test } from "../support/page-test.ts";

test("every dispute shows its whole graph, and each of its codes once", async ({ workbench, page }) => {
  // lab/altered has the case id of lab/clean, and purchase/clean has the very invoice that another case lacks.
  const apart = ["lab/altered", "purchase/document-absent"];
  for (const names of [Object.keys(disputes).filter((name) => !apart.includes(name)), apart]) {
    const byCase = new Map(
      names.map((name) => [JSON.parse(textOf(dispute(name).manifest)).case_id, disputes[name]]),
    );
    await workbench.openDisputes(names);
    while (byCase.size > 0) {
      const caseId = await workbench.nextCase();
      await workbench.expectFrame(byCase.get(caseId), caseId);
      await expectLegibleGraph(page, caseId);
      byCase.delete(caseId);
    }
    await workbench.menu("Open", "Close everything");
  }
});

test("a broken rule shows its values, and the keyboard goes to the inspector and back", async ({
  workbench,
  page,
}) => {
  await workbench.openDispute("lab/denied", { withRulebook: false });
  const consistency = page.getByRole("region", { name: "Consistency checks" });
  await expect(consistency).toContainText("No values were compared");
  await workbench.press("Set up rules");
  await expect(page.getByRole("dialog")).toContainText(/rule/i);
  await page.keyboard.press("Escape");

  await workbench.trust(dispute("lab/denied").rulebook);
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("intact, but breaks a rule");
  await expect(page.getByTestId("case-header")).toContainText(/CLM-9.*2,431\.55/);
  await expect(consistency.getByTestId("values")).toContainText(/DENIED.*Expected“APPROVED”.*81162/);
  await expect(consistency).toContainText("Records of: Example Insurer and Example Review");
  await expect(page.getByText("MULTIPLE_CANDIDATES")).toBeHidden();
  await expect(await workbench.dropDown("Trust")).toContainText("11 rules, from rulebook.json");
  await workbench.expectAccessible("the trust and a broken rule");
  await page.keyboard.press("Escape");

  const finding = consistency.getByTestId("finding");
  await finding.click();
  await expect(finding).toHaveAttribute("aria-pressed", "true");
  await workbench.expectAccessible("a broken rule");
  await workbench.press("Prior authorization decision");
  await expect(workbench.inspector).toContainText("DENIED");
  await page.keyboard.press("Escape");

  await workbench.tab("Events");
  for (const origin of [finding, workbench.pane.locator("tbody button").first()]) {
    await origin.press("Enter");
    await expect(page.locator(".selected-panel")).toBeFocused();
    await expect(workbench.inspector).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(workbench.inspector).toHaveCount(0);
    await expect(origin).toBeFocused();
  }
});

test("a private value is on the screen, and in nothing that is filed", async ({ workbench, page }) => {
  await workbench.openDispute("lab/other-member");
  const values = page.getByTestId("values").locator("td");
  await expect(values).toHaveText([/^M-\d+$/, /^M-\d+$/]);
  const members = await values.allTextContents();
  await workbench.tab("Review");
  await expect(page.getByRole("combobox", { name: "About" })).toContainText("DIFFERENT_MEMBERS");
  const filed = [
    await workbench.pane.innerHTML(),
    await workbench.exportReport(),
    textOf(await workbench.download(() => workbench.menu("Export", "JSON"))),
  ];
  for (const member of members) expect(filed.join()).not.toContain(member);
});

test("a shared value leads to the other case, and the steps follow the queue", async ({
  workbench,
  page,
}) => {
  await workbench.openDisputes(["lab/clean", "lab/billed-again", "lab/denied"]);
  await workbench.press(/SUPPORTED 2/);
  await workbench.press("Next result");
  await expect(page.getByRole("button", { name: "Queue 1 of 2" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("Result billed elsewhere");

  const divider = page.getByRole("separator", { name: "Width of the side panel" });
  await divider.press("ArrowLeft");
  const { width } = await workbench.pane.boundingBox();
  expect(width).toBeLessThan(915);
  await workbench.press(/^LAB-2026-\d+$/, page.getByTestId("qualifier"));
  await expect(page.getByRole("button", { name: "Queue 2 of 2" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Next result" })).toBeDisabled();
  expect((await workbench.pane.boundingBox()).width).toBeCloseTo(width, 0);
});
