import { seal } from "../../dist/index.js";
import { jsonFile } from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

test("a dispute is marked among the facts, on the timeline and in the inspector", async ({
  workbench,
  page,
}) => {
  await workbench.press("Disputed claim");
  await workbench.tab("Facts");
  const row = page.getByRole("table", { name: "side by side" }).getByRole("row", { name: /order-5/ });
  await expect(row.getByRole("cell")).toContainText([
    "BRCA1/2",
    "negative",
    "DENIED",
    "2,180.00",
    "2,180.00",
  ]);
  await expect(row.locator("mark")).toHaveText(["DENIED", "81162"]);
  await expect(row.locator("mark.failure")).toHaveText(["DENIED"]);
  await workbench.expectAccessible("facts");

  await page
    .getByTestId("values")
    .getByRole("button", { name: /Claim line 5/ })
    .click();
  const field = workbench.inspector.locator("mark[aria-current]");
  await expect(field).toHaveText("81162");
  await expect(field).toBeInViewport();

  await workbench.tab("Timeline");
  await expect(page.getByRole("columnheader", { name: /^Example/ })).toHaveCount(4);
  await workbench.press("auth-decision", page.getByRole("region", { name: "Timeline" }));
  await expect(workbench.inspector.locator("mark").first()).toHaveText("DENIED");
  await workbench.expectAccessible("timeline and inspector");
});

test("a finding scrolls the inspector to its field", async ({ workbench, page }) => {
  await workbench.press("Altered claim");
  await page.getByTestId("reason-code").filter({ hasText: "PAYLOAD_MISMATCH" }).click();
  await page.getByTestId("finding").filter({ hasText: "does not give the digest" }).press("Enter");
  await expect(
    workbench.inspector.locator("[data-field=payload_sha256] mark[aria-current]"),
  ).toBeInViewport();
});

test("line breaks are line breaks, and a long list can be read to its end", async ({ workbench, page }) => {
  const payload = {
    note: "one\r\ntwo",
    lines: Array.from({ length: 60 }, (_, index) => ({ sku: `S-${index}` })),
  };
  const [{ bundle }] = await seal([
    jsonFile("draft.json", {
      case_id: "c",
      events: [{ event_id: "e", case_id: "c", event_type: "note", payload }],
    }),
  ]);
  await workbench.drop({ name: "bundle.json", bytes: bundle });
  await workbench.tab("Facts");
  expect(await page.getByRole("definition").filter({ hasText: /^one/ }).innerText()).toBe("one\ntwo");
  await workbench.press("Show more: 10 left");
  await expect(page.getByRole("cell", { name: "S-59" })).toBeVisible();
  await expect(page.getByRole("tab", { name: "Timeline" })).toHaveCount(0);
});

test("amounts have the same decimals, and the inspector has the spelling that was hashed", async ({
  workbench,
  page,
}) => {
  await workbench.openDispute("lab/amount-raised");
  await expect(page.getByTestId("values").last()).toContainText(/4,880\.00.*at most 2,180\.00/);
  await workbench.tab("Facts");
  const table = page.getByRole("table", { name: "Related records" });
  await expect(table).toContainText(/Value 212Accession.*Amount 67\.20.*4,880\.00/);
  await workbench.press("claim, item 5", table);
  await expect(
    workbench.inspector.locator(".record-content").getByText("4880.0", { exact: true }),
  ).toBeVisible();
});
