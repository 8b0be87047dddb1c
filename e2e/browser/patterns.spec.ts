import { readFileSync } from "node:fs";
import { seal } from "../../dist/index.js";
import { zipFile } from "../../fixtures/archives.ts";
import { textOf } from "../../fixtures/cases.ts";
import { motor } from "../../fixtures/domains/motor.ts";
import { queueOf } from "../../fixtures/domains/queue.ts";
import { caseverify } from "../support/command.ts";
import { expect, test } from "../support/page-test.ts";

test("the queue finds its patterns, which decide nothing until they are accepted", async ({
  workbench,
  page,
}) => {
  const { files, trust } = await queueOf(motor, { size: 40, seal });
  const cases = zipFile("cases.zip", files);
  await workbench.trust(...trust);
  await workbench.drop(cases);
  const [notice, totals] = [page.getByTestId("patterns"), page.getByTestId("totals")];
  await expect(notice).toContainText("9 cases break a pattern that the other 31 keep.");
  await expect(totals).toContainText("40 supported");

  await workbench.press("Show the patterns");
  const dialog = page.getByRole("dialog", { name: "Patterns" });
  const account = dialog.getByTestId("pattern").filter({ hasText: "IBAN" });
  await expect(account).toContainText(
    /Broken by 1 case, kept by 39.*MOTOR-\d+ The payment's account is “LT12-\d+”/,
  );
  await workbench.expectAccessible("the patterns");
  await workbench.press("Make it a rule", account);
  await expect(dialog.getByRole("status")).toContainText(/1 pattern accepted.* 1 rejected/);
  await workbench.press("Close", dialog);
  await expect(notice).toContainText("1 pattern is a rule. Besides, 8 cases break a pattern");

  await workbench.press("Show the patterns");
  await expect(account).toContainText("Now a rule");
  await workbench.press("Accept all");
  await expect(dialog.getByRole("status")).toContainText("9 rejected");
  const saved = await workbench.download(() => workbench.press("Save the rulebook", dialog));
  expect(saved.name).toBe("motor-patterns-2.rulebook.json");
  const out = test.info().outputPath("rules.json");
  const flags = trust.flatMap((file) => ["--trust", workbench.onDisk(file)]);
  caseverify(["suggest", workbench.onDisk(cases), ...flags, "--out", out]);
  const titlesIn = (text) =>
    JSON.parse(text)
      .rules.map(({ title }) => title)
      .sort();
  expect(titlesIn(textOf(saved))).toEqual(titlesIn(readFileSync(out, "utf8")));

  // The rule on documents gives one case another id. The queue stays on the screen, and the case's link still leads to it.
  await expect(totals).toContainText("9 rejected");
  await workbench.press(/^MOTOR-/, dialog.getByTestId("pattern").filter({ hasText: "names a document" }));
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(page.getByTestId("reason-code")).toHaveText("DOCUMENT_MISMATCH");
});
