import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { seal } from "../../dist/index.js";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { bundleFile, edited, expectations, longDraft, textFile, textOf } from "../../fixtures/cases.ts";
import { hostileBundle } from "../../fixtures/hostile.ts";
import { caseverify } from "../support/command.ts";
import { expect, test, testInOwnPage } from "../support/page-test.ts";

const VALID = "more/valid-bound";
const ROOT = expectations[VALID].computed_root;

test("from the e-mail to the filed decision, and back", async ({ workbench, page }) => {
  const [forged] = await seal([
    edited(VALID, ({ events }) => Object.assign(events[2], { actor: "OtherLab" })),
  ]);
  const mail = zipFile("mail.zip", [
    { name: "claim/bundle.json", bytes: forged.bundle },
    textFile("letter.pdf", "%PDF-1.7\n1 0 obj << /Type /Catalog >> endobj\n%%EOF\n"),
    textFile("__MACOSX/._bundle.json", "x"),
  ]);
  await workbench.drop(mail);
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await expect(page.getByRole("button", { name: "2 skipped" })).toBeVisible();
  await workbench.pasteRoot(ROOT, "Our own records");
  await expect(page.getByTestId("reason-code")).toHaveText(["CASE_ROOT_MISMATCH"]);

  await workbench.drop(renamed("second.json", bundleFile(VALID)));
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.tab("Compare");
  await expect(page.getByTestId("change").first()).toContainText(/actor.*"LabAgent".*"OtherLab"/);

  await workbench.pressUnder("Evidence", "REJECTED case-2026-0417");
  await workbench.tab("Review");
  await page.getByLabel("Your name").fill("Reviewer 7");
  await page.getByLabel("Claim reference").fill("CL-88");
  await page.getByLabel("Pending evidence").check();
  await page.getByLabel("Note", { exact: true }).fill("The lab's name <differs>.");
  await workbench.press(/^Save$/);
  await page.getByRole("combobox", { name: "About" }).selectOption({ index: 1 });
  await page.getByLabel("Note", { exact: true }).fill("Root confirmed by phone.");
  await workbench.press(/^Save$/);
  await expect(page.getByTestId("request")).toContainText(/CL-88[\s\S]*Please send the complete bundle/);
  await workbench.menu("Open", "Close everything");
  await expect(page.getByRole("dialog")).toContainText("not saved");
  await page.keyboard.press("Escape");

  const report = await workbench.exportReport();
  const zipDigest = createHash("sha256").update(mail.bytes).digest("hex");
  for (const words of [
    "REJECTED",
    ROOT,
    zipDigest,
    "our own records",
    "<svg",
    "Pending evidence",
    "Root confirmed by phone.",
    "Reviewer 7",
    "Signature",
  ])
    expect(report).toContain(words);
  expect(report).not.toMatch(/<script|patient-0042/);
  expect(await workbench.exportReport(true)).toContain("patient-0042");
  expect(
    (await workbench.download(() => workbench.menu("Export", "PNG"))).bytes.subarray(1, 4).toString(),
  ).toBe("PNG");

  await workbench.menu("Export", "Save the review");
  await page.getByRole("radio", { name: "Everything" }).check();
  const review = await workbench.download(() => workbench.press("Save the ZIP"));
  expect(unzipSync(new Uint8Array(review.bytes))["evidence/1-mail.zip"]).toEqual(mail.bytes);
  await page.reload();
  await workbench.drop(review);
  await workbench.press("It came from elsewhere");
  await expect(page.getByTestId("totals")).toContainText("2 unanchored");
  await expect(page.getByTestId("reopened")).toContainText("was REJECTED and is now UNANCHORED");
  await workbench.press("Our own records", page.getByTestId("offer"));
  await expect(page.getByTestId("reopened")).toContainText("the results are the same");
  await workbench.press("Adopt the notes");
  await workbench.pressUnder("Evidence", "REJECTED case-2026-0417");
  await workbench.tab("Review");
  await expect(page.getByTestId("history")).toContainText(
    /Note on CASE_ROOT_MISMATCH.*Root confirmed by phone.*Reviewer 7.*The lab's name <differs>/,
  );
});

testInOwnPage("leaving with unsaved notes asks first", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.tab("Review");
  await page.getByLabel("Note", { exact: true }).fill("Half a thought");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.dismiss();
});

test("a quarter's 800 cases are reconciled with a spreadsheet, as on the command line", async ({
  workbench,
  page,
}) => {
  const cases = await seal(
    Array.from({ length: 801 }, (_, number) =>
      renamed(`${number}.json`, longDraft(0, "chain", `case-${number}`)),
    ),
  );
  const files = cases.map(({ caseId, bundle }) => ({ name: `q1/${caseId}.json`, bytes: bundle }));
  const altered = textFile("q1/case-5 again.json", textOf(files[5]).replace("LabAgent", "OtherLab"));
  // Ten listed cases have no bundle, case-789 is cut off, case-800 is not listed, and case-7 is listed under another id.
  const quarter = zipFile("quarter.zip", [
    ...files.slice(0, 789),
    files[800],
    altered,
    textFile("q1/cut.json", '{"case_id": "case-789", "events": ['),
  ]);
  const rows = cases
    .slice(0, 800)
    .map(({ caseId, root }) => `${caseId === "case-7" ? "case-007" : caseId};${root.toUpperCase()}`);
  const sheet = textFile(
    "roots.csv",
    ["Records office, first quarter", "", "Case No.;Merkle Root", ...rows].join("\r\n"),
  );
  await workbench.trust(sheet);
  await workbench.drop(quarter);
  await expect(page.getByTestId("totals")).toHaveText(
    "Not all clear: 788 supported, 2 unanchored, 1 rejected, 10 listed cases with no bundle, 1 listed case with no readable bundle, 3 input problems.",
  );
  await expect(page.getByRole("region", { name: "Reconciliation" }).locator("summary")).toHaveText([
    /another id: 1/,
    /Not listed: 1/,
    /no readable bundle: 1/i,
    /no bundle: 10/,
    /submissions: 1/,
  ]);

  const subjects = page.getByTestId("queue").getByRole("rowheader");
  await expect(subjects.first()).toHaveText("case-5");
  await workbench.press("Case", page.getByTestId("queue"));
  await workbench.press("Case", page.getByTestId("queue"));
  await expect(subjects.first()).toHaveText("case-800");
  await workbench.press("NO BUNDLE");
  await expect(subjects).toHaveCount(10);
  await page.getByRole("searchbox").fill("795");
  await expect(subjects).toHaveText(["case-795"]);

  const fromPage = JSON.parse(textOf(await workbench.download(() => workbench.menu("Export", "JSON"))));
  const { status, stdout } = caseverify(
    ["verify", "quarter.zip", "--manifest", "roots.csv", "--json"],
    dirname(workbench.onDisk(sheet)),
  );
  expect(status).toBe(2);
  expect(fromPage).toEqual(JSON.parse(stdout));
  expect(
    textOf(await workbench.download(() => workbench.menu("Export", "CSV"))).match(/"NO_BUNDLE"/g),
  ).toHaveLength(10);
  expect(textOf(await workbench.download(() => workbench.menu("Export", "Queue summary")))).toContain(
    "10 listed cases with no bundle",
  );
});

test("hostile evidence stays text in the exported report and picture", async ({
  workbench,
  page,
  browser,
}) => {
  await workbench.drop(hostileBundle());
  await expect(workbench.decision).toHaveText("REJECTED");
  expect((await workbench.download(() => workbench.menu("Export", "PNG"))).bytes.length).toBeGreaterThan(
    1000,
  );
  const report = await workbench.exportReport(true);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const reader = await browser.newPage();
  await reader.setContent(report);
  await expect(reader.locator("img, script, a")).toHaveCount(0);
  await expect(reader.locator("h2").first()).toContainText("<img src=x onerror=alert(1)>");
  await reader.close();
});
