import { renamed, zipFile } from "../../fixtures/archives.ts";
import { textFile, textOf } from "../../fixtures/cases.ts";
import { HMAC_KEY, sddFiles, statesOf, writeSdd } from "../../fixtures/receipts.ts";
import { expect, test } from "../support/page-test.ts";

test("each .sdd folder takes its own HMAC key", async ({ workbench, page }) => {
  const otherKey = textFile("other.key", "f".repeat(64));
  const giveKey = (key) => page.getByTestId("hmac-key-input").setInputFiles(workbench.onDisk(key));
  await workbench.drop(zipFile("ours.zip", sddFiles("normal")));
  await giveKey(HMAC_KEY);
  await expect(workbench.decision).toHaveText("VERIFIED");
  await workbench.drop(zipFile("theirs.zip", writeSdd([["task-9", statesOf(3)]], {}, textOf(otherKey))));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await giveKey(renamed("wrong.key", HMAC_KEY));
  await expect(workbench.decision).toHaveText("REJECTED");
  await giveKey(otherKey);
  await expect(workbench.decision).toHaveText("VERIFIED");
  await workbench.press("Queue");
  await expect(page.getByTestId("totals")).toHaveText("All clear: 2 verified.");
});
