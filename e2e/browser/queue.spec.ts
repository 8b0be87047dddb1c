import { unzipSync } from "fflate";
import { fixture, fixturePath, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { officeWorkbook } from "../../fixtures/workbooks.ts";
import { expect, test } from "../support/page-test.ts";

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

test("a queue is filtered, decided in bulk and summed up, with the columns of an office's workbook", async ({
  workbench,
  page,
}) => {
  const names = ["lab/clean", "lab/denied", "lab/expired", "lab/other-member", "purchase/clean"];
  const cases = names.map(dispute);
  const listed = cases
    .map(({ manifest }) => JSON.parse(textOf(manifest)))
    .map(({ case_id, case_merkle_root }) => ({ caseId: case_id, root: case_merkle_root }));
  const purchaseProfile = { ...cases[4].profile, name: "purchase.json" };
  await workbench.trust(await officeWorkbook(listed), cases[0].profile, purchaseProfile, cases[0].rulebook);
  await workbench.drop(...names.map((name) => fixturePath(`disputes/${name}/delivery`)));
  const queue = page.getByTestId("queue");
  const rows = queue.getByRole("rowheader");
  await expect(queue.locator("thead th")).toHaveText([
    "Case",
    "Decision",
    "Cause",
    "Claim",
    "Member",
    "Total",
    "Currency",
    "Provider",
    "Provider (list)",
    "Amount",
    "Due date",
  ]);
  await expect(queue.getByRole("row").filter({ hasText: "values not compared" })).toHaveText([
    /PO-2026-0001/,
  ]);

  await page
    .getByLabel("Cause", { exact: true })
    .selectOption("Breaks the rule “Every record is about one member”");
  await expect(rows).toHaveText([listed[3].caseId]);
  await workbench.press("Clear the filters");
  await page.getByLabel(/^Select all/).check();
  await workbench.press(/^Filter/);
  await page.getByLabel("Due date up to").fill("2026-10-03");
  await page.getByLabel("Amount from").fill("1050");
  await workbench.expectAccessible("the queue's filters");
  await page.keyboard.press("Escape");
  await expect(rows).toHaveCount(2);

  // The three that were ticked and are now hidden get no disposition.
  const form = page.getByRole("form", { name: "Disposition for the selection" });
  await form.getByRole("combobox").selectOption("accept");
  await expect(form).toContainText("Includes 2 with evidence in doubt.");
  await form.getByRole("combobox").selectOption("decline");
  await workbench.expectAccessible("the queue with a selection");
  await workbench.press("Record for 2");
  await page.getByRole("dialog").getByRole("textbox").first().fill("Ann");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("progress")).toHaveText("2 of 5 decided");
  await workbench.press("Clear the filters");
  await page.getByLabel("Undecided 3").check();
  await expect(rows).toHaveText([listed[3].caseId, listed[4].caseId, listed[0].caseId]);

  await workbench.menu("Export", "Queue summary");
  await page.getByLabel("Also count by").selectOption({ label: "Provider (list)" });
  await workbench.expectAccessible("the summary's choices");
  const summary = textOf(await workbench.download(() => workbench.press("Save the summary")));
  for (const text of ["5,792.40 $", "Harbor Diagnostics"]) expect(summary).toContain(text);
  await workbench.menu("Export", "CSV");
  await page.getByRole("dialog").getByLabel("Due date").check();
  const csv = textOf(await workbench.download(() => workbench.press("Save the CSV")));
  expect(csv).toContain("2026-10-05");
  expect(summary + csv).not.toMatch(/M-\d{7}/);

  await workbench.menu("Export", "Save the review");
  await page.getByRole("dialog").getByLabel("Due date").uncheck();
  const { bytes } = await workbench.download(() => workbench.press("Save the ZIP"));
  const { trust } = JSON.parse(textOf({ bytes: unzipSync(bytes)["review.json"] }));
  expect(trust.roots[0].columns).toEqual([
    ["Provider", "Northside Lab"],
    ["Amount", "$1000.10"],
  ]);
});

test("a search does not outlast Close everything", async ({ workbench, page }) => {
  const subjects = page.getByTestId("queue").getByRole("rowheader");
  await workbench.openDisputes(["lab/clean", "lab/denied"]);
  await page.getByRole("searchbox").fill("LAB-2026-0001");
  await expect(subjects).toHaveCount(1);
  await workbench.closeEverything();
  await workbench.openDisputes(["lab/expired", "lab/denied"]);
  await expect(subjects).toHaveCount(2);
});
