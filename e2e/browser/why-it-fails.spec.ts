import { bundleFile, edited, jsonFile, manifestFile, textOf } from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

const VALID = "more/valid-bound";

test("a removed event's five codes are told as one cause", async ({ workbench, page }) => {
  await workbench.openVector("paper/12-event-removed");
  await workbench.tab("Why it fails");
  await expect(page.getByTestId("cause")).toContainText([
    /removed after sealing.*Ask for the complete bundle.*4 more codes/,
  ]);
  await workbench.tab("Narrower verifiers");
  await expect(page.getByTestId("scopes").locator("tfoot td")).toHaveText([
    /misses/,
    /catches/,
    /catches/,
    /catches/,
  ]);
});

test("a bundle saved again through JSON.parse is recognized, and stays rejected", async ({
  workbench,
  page,
}) => {
  await workbench.open(jsonFile("resaved.json", JSON.parse(textOf(bundleFile(VALID)))), manifestFile(VALID));
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("by accident");
  await expect(page.getByText("“hba1c_percent” lost its “.0”").first()).toBeVisible();
});

test("an altered record is nobody's, whoever it names", async ({ workbench, page }) => {
  const framing = edited(VALID, ({ events }) => Object.assign(events[2], { actor: "Framed" }));
  await workbench.open(framing, manifestFile(VALID));
  await workbench.tab("Why it fails");
  await expect(page.getByTestId("cause")).toContainText(
    "Whose record: no single party is named by evidence that still holds",
  );
  await expect(page.getByTestId("cause")).not.toContainText(/Framed|InsuranceAgent/);
});

test("a broken rule names the parties whose records it compares", async ({ workbench, page }) => {
  await workbench.openDispute("lab/denied");
  await workbench.tab("Why it fails");
  await expect(page.getByTestId("cause")).toContainText(
    "Whose record: “Example Insurer” and “Example Review”",
  );
});
