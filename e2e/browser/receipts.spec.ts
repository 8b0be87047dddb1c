import { zipFile } from "../../fixtures/archives.ts";
import { fixturePath, textOf } from "../../fixtures/cases.ts";
import {
  cardTrustFile,
  HMAC_KEY,
  PINNED_SIGNER,
  receiptFixture,
  sddFiles,
  statesOf,
  writeSdd,
} from "../../fixtures/receipts.ts";
import { expect, test } from "../support/page-test.ts";

const folderOf = (name) => fixturePath(`message-receipts/cases/${name}`);

test("a dropped .sdd folder is unanchored until the reviewer gives a key", async ({ workbench, page }) => {
  const status = (check) => expect(page.locator(`[data-check="${check}"]`));
  await workbench.drop(`${folderOf("normal")}/.sdd`);
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await expect(page.getByText("would show who signed")).toBeVisible();
  await workbench.trust(PINNED_SIGNER);
  await expect(workbench.decision).toHaveText("VERIFIED");
  await status("spine-tags").toHaveAttribute("data-status", "NOT_CHECKED");
  await page.getByTestId("hmac-key-input").setInputFiles(workbench.onDisk(HMAC_KEY));
  await status("spine-tags").toHaveAttribute("data-status", "PASS");
  await workbench.expectAccessible("graph");

  await workbench.tab("Timeline");
  await expect(page.getByRole("region", { name: "Timeline" }).getByRole("listitem")).toContainText([
    "task_submitted · received",
    "task_working",
    "task_completed · success",
  ]);
  await workbench.press("1 · working");
  await workbench.expectAccessible("timeline");
  await page.getByTestId("body-input").setInputFiles(`${folderOf("normal")}/bodies/altered.json`);
  await expect(workbench.decision).toHaveText("REJECTED");

  const report = await workbench.exportReport(true);
  expect(report).toContain("body_mismatch");
  expect(report + (await page.content())).not.toContain(textOf(HMAC_KEY).trim());
});

test("a ZIP shows the link that fails, and leaves the private key unread", async ({ workbench, page }) => {
  const identity = { ...HMAC_KEY, name: ".sdd/a2a-identity/a2a-message-identity-key.pem" };
  await workbench.drop(zipFile("mail.zip", [...sddFiles("receipt-anchor-edited"), identity]));
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(page.getByTestId("reason-code")).toHaveText(["not_anchored", "audit_mismatch"]);
  await workbench.drawn("edge.failure").toEqual(["link:audit:1", "link:spine:1"]);
  await workbench.clickElement("link:spine:1");
  await expect(workbench.inspector).toContainText("points to another row than its own");
  await workbench.pressUnder("Evidence", "1 skipped");
  await expect(page.getByRole("dialog")).toContainText("was not read");
});

test("a parent folder lists its threads, and a card leads to its own", async ({ workbench, page }) => {
  await workbench.drop(folderOf("interleaved"), receiptFixture("cards/policy-cost.json"));
  await expect(page.getByRole("row")).toContainText(["lane-north_01", "lane-south_02"]);
  await workbench.press("freight.example", page.getByRole("main"));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.trust(cardTrustFile());
  await expect(page.getByTestId("reason-code")).toHaveText(["policy"]);
  await workbench.press("Say what you expect");
  await page.getByLabel("Highest cost cap").fill("1000");
  await page.getByLabel("Issuer of capability cards").fill("freight.example");
  await workbench.expectAccessible("expectations");
  await workbench.press("Verify again");
  await expect(workbench.decision).toHaveText("ACCEPTED");
  await workbench.tab("Policies and threads");
  await workbench.press("lane-north_01", page.getByRole("region", { name: "Threads with this peer" }));
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("lane-north_01");
});

test("a long thread is folded and paged", async ({ workbench, page }) => {
  const files = writeSdd([["long", statesOf(400)]]).filter(({ name }) => !name.endsWith("0250.json"));
  await workbench.drop(zipFile("long.zip", files));
  await workbench.drawn("node.failure").toEqual(["receipt:missing-1"]);
  await workbench.clickElement("receipt:missing-1");
  await workbench.tab("Timeline");
  await expect(page.getByText("201–300 of 400")).toBeVisible();
  await expect(page.getByText("The other records say working")).toBeVisible();
});

test("the samples", async ({ workbench }) => {
  await workbench.menu("Samples", "Message receipts");
  await expect(workbench.decision).toHaveText("VERIFIED");
  await workbench.menu("Samples", "Receipt removed");
  await expect(workbench.decision).toHaveText("REJECTED");
});
