import { renamed, zipFile } from "../fixtures/archives.ts";
import { fixture, fixturePath, textFile, textOf } from "../fixtures/cases.ts";
import { HMAC_KEY, sddFiles, statesOf, writeSdd } from "../fixtures/receipts.ts";
import { expect, test } from "./workbench.ts";

const field = (path) => fixture(`field/deliveries/${path}`);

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

test("a cut-off bundle is not called missing, and its root goes to no other case", async ({
  workbench,
  page,
}) => {
  await workbench.trust(field("lone-root/manifest-A.json"));
  await workbench.drop(field("lone-root/A-cut.json"), field("lone-root/B.json"));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.press("See the queue");
  await expect(page.getByRole("row", { name: /case-A/ })).toContainText("no readable bundle");
  await expect(page.getByRole("row", { name: /case-B/ })).toContainText("not listed");
});

test("disclosures alone are not all clear", async ({ workbench, page }) => {
  await workbench.trust(field("stand-in/roots.csv"));
  await workbench.drop(fixturePath("field/deliveries/stand-in/q"));
  await expect(page.getByTestId("totals")).toHaveText("No case was decided: 2 disclosures included.");
});
