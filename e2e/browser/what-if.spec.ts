import { textOf } from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

const VALID = "more/valid-bound";

test("what-if changes a copy, is marked everywhere, and leaves the evidence alone", async ({
  workbench,
  page,
}) => {
  const codes = page.getByTestId("reason-code");
  await workbench.openVector(VALID);
  await workbench.press("What if");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await workbench.clickElement("evt-lab_result");
  await page.getByRole("button", { name: "Change actor", exact: true }).click();
  await page.getByLabel("New text").fill("OtherLab");
  await page.keyboard.press("Enter");
  await expect(codes).toHaveText(["EVENT_COMMITMENT_MISMATCH"]);
  await page.getByLabel("Reseal").click();
  await expect(codes).toHaveText(["CASE_ROOT_MISMATCH"]);

  const json = await workbench.download(() => workbench.menu("Export", "JSON"));
  expect(JSON.parse(textOf(json)).results).toMatchObject([
    { simulation: [expect.stringContaining("actor"), expect.stringContaining("Sealed")] },
  ]);
  await workbench.menu("Export", "Report to print");
  const html = await workbench.download(() => workbench.press("Save the report"));
  expect(textOf(html)).toContain("<h1>SIMULATION");
  const png = await workbench.download(() => workbench.menu("Export", "PNG"));
  for (const { name } of [json, html, png]) expect(name).toMatch(/^SIMULATION-/);

  await page.getByLabel("Reseal").click();
  await workbench.press("Undo");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await workbench.clickElement("evt-doctor_order->evt-lab_result");
  await workbench.press("Cut this link");
  await expect(codes).toContainText(["EDGE_COMMITMENT_MISMATCH", "BROKEN_PREDECESSOR"]);
  await workbench.clickElement("evt-human_initiation");
  await workbench.press("Remove this event");
  await expect(codes).toContainText(["MISSING_HUMAN_INITIATION"]);
  await workbench.press("Back to the evidence");
  await expect(workbench.decision).toHaveText("SUPPORTED");
});

test("resealing adds no commitment, so a forged card that really passes is shown to pass", async ({
  workbench,
  page,
}) => {
  const simulation = page.getByRole("region", { name: "Simulation" });
  await workbench.openVector("paper/01-valid-claim");
  await workbench.press("What if");
  await page.getByLabel("Reseal").click();
  await expect(simulation).toContainText("Sealed the copy again");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await workbench.clickElement("evt-lab_result");
  await page.getByRole("button", { name: "Change agent", exact: true }).click();
  await page.getByLabel("New text").fill("OtherLab");
  await page.keyboard.press("Enter");
  await expect(simulation).toContainText(/in the exchange behind .* Sealed the copy again/);
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await page.getByLabel("Reseal").click();
  await expect(workbench.decision).toHaveText("REJECTED (simulated)");
});

test("the pencil beside a value asks whether the case would pass with another", async ({
  workbench,
  page,
}) => {
  await workbench.openDispute("lab/denied");
  await workbench.press("What if");
  await expect(workbench.decision).toHaveText("REJECTED (simulated)");
  await workbench.clickElement("auth-decision");
  await workbench.press("What if decision were different?");
  await page.getByLabel("New text").fill("APPROVED");
  await page.keyboard.press("Enter");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
});
