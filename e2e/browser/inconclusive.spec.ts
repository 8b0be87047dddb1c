import { fixture, fixturePath, jsonFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { expect, test } from "../support/page-test.ts";

test("an inconclusive case says whom to ask for what", async ({ workbench, page }) => {
  const name = "payload-overrides-answer";
  const asked = "Ask Example Review for a statement of which value holds.";
  await workbench.trust(
    ...[`${name}/manifest`, "profile", "rulebook"].map((stem) => fixture(`rules/${stem}.json`)),
  );
  await workbench.drop(fixturePath(`rules/${name}/delivery`));
  await workbench.expectFrame({ decision: "INCONCLUSIVE", reason_codes: [] });
  await expect(page.getByRole("region", { name: "Open questions" })).toContainText(asked);
  await expect(page.getByTestId("question").first()).toBeInViewport();
  await workbench.expectAccessible(name);
  expect(await workbench.exportReport()).toContain(asked);
});

test("the queue counts and filters inconclusive cases, and the missing document settles one", async ({
  workbench,
  page,
}) => {
  await workbench.openDisputes(["lab/clean", "lab/denied", "purchase/document-absent"]);
  await expect(page.getByTestId("totals")).toContainText("1 inconclusive");
  await workbench.press("INCONCLUSIVE 1");
  await expect(page.getByTestId("queue").locator("tbody tr")).toHaveText([
    /Open question: document not supplied/,
  ]);
  await workbench.drop({ name: "sent-later.pdf", bytes: dispute("purchase/clean").files[1].bytes });
  await expect(page.getByTestId("totals")).toContainText("2 supported");
});

test("Compare shows that two submissions differ in their invoice", async ({ workbench, page }) => {
  const [bundle, forged, sealed] = ["bundle.json", "invoice.pdf", "old/x.bin"].map((name) =>
    fixture(`rules/true-copy-hidden/delivery/${name}`),
  );
  await workbench.trust(
    ...["true-copy-hidden/manifest", "profile", "rulebook"].map((stem) => fixture(`rules/${stem}.json`)),
  );
  await workbench.drop({ ...bundle, name: "sent/bundle.json" }, { ...forged, name: "sent/invoice.pdf" });
  await expect(workbench.decision).toHaveText("REJECTED");
  await workbench.drop({ ...bundle, name: "true/bundle.json" }, { ...sealed, name: "true/invoice.pdf" });
  await workbench.press("Another submission is rejected");
  await expect(workbench.decision).toHaveText("REJECTED");
  await workbench.tab("Compare");
  await expect(page.getByTestId("change")).toHaveText([/document differs.*invoice\.pdf.*matched.*differs/]);
});

test("a rulebook with no rules compares nothing, and the page says so", async ({ workbench, page }) => {
  const { rulebook } = dispute("lab/denied");
  await workbench.openDispute("lab/denied", { withRulebook: false });
  await workbench.trust(jsonFile("empty.json", { ...JSON.parse(textOf(rulebook)), rules: [] }));
  await expect(page.getByText("Your rulebook has no rules.")).toBeVisible();
  await expect(page.getByTestId("case-header")).toContainText("not compared");
});
