import { fixture, fixturePath, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { expect, test } from "../support/workbench.ts";

const field = (path) => fixture(`field/deliveries/${path}`);

test("a cut-off bundle is not called missing, and its root goes to no other case", async ({
  workbench,
  page,
}) => {
  await workbench.trust(field("lone-root/manifest-A.json"));
  await workbench.drop(field("lone-root/A-cut.json"), field("lone-root/B.json"));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.press(/^Queue.*discrepanc/);
  await expect(page.getByRole("row", { name: /case-A/ })).toContainText("no readable bundle");
  await expect(page.getByRole("row", { name: /case-B/ })).toContainText("not listed");
});

test("disclosures alone are not all clear", async ({ workbench, page }) => {
  await workbench.trust(field("stand-in/roots.csv"));
  await workbench.drop(fixturePath("field/deliveries/stand-in/q"));
  await expect(page.getByTestId("totals")).toHaveText("No case was decided: 2 disclosures included.");
});

test("sound Tasks carry no notice in the queue or its CSV", async ({ workbench, page }) => {
  await workbench.drop(
    ...["ok-second-task", "ok-data-part"].map((name) => fixturePath(`task-evidence/generated/${name}.json`)),
  );
  await expect(page.getByTestId("queue").locator("tbody tr")).toHaveCount(2);
  await expect(page.getByTestId("queue")).not.toContainText("evidence-");
  expect(textOf(await workbench.download(() => workbench.menu("Export", /CSV/)))).not.toContain(
    "evidence-failed",
  );
});

test("the queue is searched by the value of any of a rulebook's columns", async ({ workbench, page }) => {
  const [clean, denied] = ["lab/clean", "lab/denied"].map(dispute);
  await workbench.trust(
    clean.profile,
    clean.rulebook,
    { ...clean.manifest, name: "clean.json" },
    denied.manifest,
  );
  await workbench.drop(...["clean", "denied"].map((name) => fixturePath(`disputes/lab/${name}/delivery`)));
  const cases = page.getByTestId("queue").getByRole("rowheader");
  await expect(cases).toHaveCount(2);
  await page.getByLabel("Filter the queue").fill("acc-9-3");
  await expect(cases).toHaveText([/LAB-2026-0009.*Accession: ACC-9-3/]);
});
