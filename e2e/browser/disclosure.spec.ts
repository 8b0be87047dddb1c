import { expectations, textOf } from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

const VALID = "more/valid-bound";

test("a disclosure is previewed, saved, and shows inclusion against a trusted root", async ({
  workbench,
  page,
}) => {
  await workbench.openVector(VALID);
  await workbench.menu("Export", "Partial disclosure");
  await page.getByLabel("Lab result (evt-lab_result)").check();
  await page.getByLabel("its link from evt-doctor_order").check();
  await page.getByLabel("with its exchange").check();
  await expect(page.getByTestId("guessable")).toContainText(/guessed alone.*evt-doctor_order/);
  await expect(page.getByRole("button", { name: "Save the disclosure" })).toBeDisabled();
  await page.getByLabel("I accept that for this case").check();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("current_event_hash");
  await workbench.expectAccessible("the disclosure");
  const file = await workbench.download(() => workbench.press("Save the disclosure"));
  expect(await preview.textContent()).toBe(textOf(file).replaceAll("\n", ""));

  await page.reload();
  await workbench.drop(file);
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.pasteRoot(expectations[VALID].computed_root, "Our own records");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText(
    /INCLUDED.*never support for the claim/,
  );
  await workbench.drawn("*").toHaveLength(3);
  await workbench.drop({
    name: "altered.json",
    bytes: Buffer.from(textOf(file).replace("LabAgent", "OtherLab")),
  });
  await expect(page.getByTestId("reason-code")).toHaveText(["NOT_INCLUDED"]);
});
