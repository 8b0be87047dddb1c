import { expect, test } from "../support/page-test.ts";

test("the empty page leads with three realistic cases, and the others are a step away", async ({
  workbench,
  page,
}) => {
  for (const [title, decision, codes] of [
    ["Sound claim", "SUPPORTED", []],
    ["Disputed claim", "REJECTED", ["NOT_AUTHORIZED"]],
    ["Altered claim", "REJECTED", ["A2A_ENVELOPE_MISMATCH", "PAYLOAD_MISMATCH"]],
  ]) {
    await workbench.press(title);
    await expect(workbench.decision).toHaveText(decision);
    await expect
      .poll(async () => (await page.getByTestId("reason-code").allTextContents()).sort())
      .toEqual(codes);
    await workbench.press("Close the sample");
  }
  await page.getByText("More samples").click();
  await workbench.press("Valid claim");
  await expect(workbench.decision).toHaveText("SUPPORTED");
});
