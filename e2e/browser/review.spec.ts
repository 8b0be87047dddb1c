import { unzipSync } from "fflate";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { fixture, fixturePath, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { expect, test } from "../support/page-test.ts";

const [bundle, manifest] = ["bundle", "manifest"].map((name) =>
  renamed(`${name}.json`, fixture(`case/more/valid-bound.${name}.json`)),
);
const other = renamed("payment.json", fixture("procurement/matched.bundle.json"));

async function write(workbench, notes, name = "Ann", disposition = undefined) {
  const { page } = workbench;
  await workbench.tab("Review");
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Note", { exact: true }).fill(notes);
  if (disposition) await page.getByLabel(disposition).check();
  await workbench.press(/^Save$/);
}

async function save(workbench, scope = undefined) {
  await workbench.menu("Export", "Save the review");
  if (scope) await workbench.page.getByRole("radio", { name: scope }).check();
  return await workbench.download(() => workbench.press("Save the ZIP"));
}

async function afresh(workbench, file) {
  workbench.page.once("dialog", (dialog) => dialog.accept());
  await workbench.page.reload();
  await workbench.drop(file);
}

async function expectNotes(workbench, notes) {
  await workbench.tab("Review");
  await expect(workbench.page.getByTestId("history").locator("p")).toHaveText([notes].flat());
}

test("a sender's conclusions are not filed until they are adopted", async ({ workbench, page }) => {
  const planted = (name) => renamed(name, fixture(`field/deliveries/hidden-entry/${name}`));
  await workbench.trust(planted("manifest.json"));
  await workbench.drop(planted("delivery.zip"));
  await expect(page.getByTestId("totals")).toContainText("1 rejected");
  await expect(page.getByTestId("reopened")).toContainText("no saved results to compare with");
  await expect(page.getByTestId("notes-offer")).toContainText("by chief-reviewer");
  await workbench.expectAccessible("notes on offer");
  expect(await workbench.exportReport()).not.toMatch(/Accept the claim|chief-reviewer|INV-9/);
  await workbench.press("Adopt the notes");
  await expect(page.getByTestId("notes-offer")).toHaveCount(0);
  expect(await workbench.exportReport()).toMatch(/Accept the claim[\s\S]*chief-reviewer/);
});

test("a second reviewer's change is a dissent, unless they overrule", async ({ workbench, page }) => {
  await workbench.open(bundle, manifest);
  await write(workbench, "Looks right", "Ann", "Accept the claim");
  await write(workbench, "Billed twice", "Bo", "Decline the claim");
  await expect(page.getByTestId("standing")).toContainText(/Reviewers disagree.*Ann.*Dissented.*Bo/);
  const disputed = renamed("disputed.zip", await save(workbench));
  await page.getByLabel("Your name").fill("Cy");
  await page.getByLabel("Escalate").check();
  await page.getByLabel("Overrule").check();
  await write(workbench, "For the panel", "Cy");
  const settled = renamed("settled.zip", await save(workbench));
  await afresh(workbench, disputed);
  await workbench.press("Continue", page.getByTestId("continue"));
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.drop(settled);
  await expect(page.getByTestId("continue")).toContainText("It replaces or withdraws what now stands");
  await workbench.press("Merge", page.getByTestId("continue"));
  await expectNotes(workbench, ["For the panel", "Billed twice", "Looks right"]);
  await expect(page.getByTestId("standing")).toContainText(/^EscalateOverruledCy, /);
});

test("saving before adopting keeps the roots and the notes on offer", async ({ workbench, page }) => {
  await workbench.open(bundle, manifest);
  await write(workbench, "First look");
  await afresh(workbench, await save(workbench));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.press("It came from elsewhere");
  await expect(page.getByTestId("offer")).toContainText("say where it came from");
  await afresh(workbench, await save(workbench));
  await workbench.press("Our own records", page.getByTestId("offer"));
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.press("Adopt the notes");
  await expectNotes(workbench, "First look");
});

test("the notes on a closed submission pass to no other, are saved, and return with it", async ({
  workbench,
  page,
}) => {
  // The very same bytes would be one result, with one history.
  const [first, second] = [renamed("first.json", bundle), textFile("second.json", `${textOf(bundle)}\n`)];
  await workbench.drop(first);
  await write(workbench, "On the first");
  await workbench.drop(second);
  await expect(page.getByRole("button", { name: /^Queue/ })).toBeVisible();
  await write(workbench, "On the second");
  await workbench.pressUnder("Evidence", /^(Close|Remove) first\.json/);
  await expect(page.getByRole("button", { name: /^Queue/ })).toHaveCount(0);
  await expectNotes(workbench, "On the second");

  await save(workbench, "This case");
  await expect(page.getByText("Not in a file yet")).toBeVisible();
  const review = await save(workbench, "Everything");
  await expect(page.getByText("Not in a file yet")).toHaveCount(0);
  await afresh(workbench, review);
  await workbench.press("Adopt the notes");
  await expectNotes(workbench, "On the second");
  await workbench.drop(first);
  await expectNotes(workbench, "On the first");
});

test("a review named after one case holds no other", async ({ workbench, page }) => {
  await workbench.trust(renamed("profile.json", fixture("procurement/profile.json")));
  await workbench.drop(zipFile("week.zip", [bundle, other]));
  await workbench.pressUnder("Evidence", /UNANCHORED case-2026-0417/);
  await workbench.menu("Export", "Save the review");
  await expect(page.getByRole("radio", { name: "This case: case-2026-0417" })).toBeChecked();
  await workbench.expectAccessible("saving the review");
  const one = await workbench.download(() => workbench.press("Save the ZIP"));
  const entries = unzipSync(new Uint8Array(one.bytes));
  expect([one.name, ...Object.keys(entries)]).toEqual([
    "case-2026-0417-review.zip",
    "review.json",
    "report.json",
    "evidence/1-bundle.json",
    "kit/README.txt",
    "kit/repeat_review.py",
    "kit/reference_verifier.py",
  ]);
  for (const bytes of Object.values(entries))
    expect(textOf({ bytes })).not.toMatch(/payment-2026|payment\.json/);
  const all = await save(workbench, "Everything");
  expect(all.name).toBe("all-results-review.zip");
  expect(Object.keys(unzipSync(new Uint8Array(all.bytes)))).toContain("evidence/1-week.zip");
});

test("a queue dropped with its trust has one problem, and once saved it asks for that trust only once", async ({
  workbench,
  page,
}) => {
  const names = ["lab/clean", "lab/denied", "lab/expired"];
  const { profile, rulebook } = dispute("lab/clean");
  const rows = names.map((name) => JSON.parse(textOf(dispute(name).manifest)));
  const list = rows.map((row) => `${row.case_id},${row.case_merkle_root},Northside`);
  await workbench.drop(
    ...names.map((name) => fixturePath(`disputes/${name}/delivery`)),
    textFile("roots.csv", ["Case,Root,Provider", ...list].join("\n")),
    profile,
    rulebook,
  );
  await expect(workbench.errors).toHaveText([/^3 files: The bundle commits to a profile/]);
  const offers = page.getByTestId("offer");
  for (const left of [2, 1, 0]) {
    await workbench.press(/Our own records|trust it/, offers.first());
    await expect(offers).toHaveCount(left);
    await expect(page.locator("main[aria-busy=false]")).toBeVisible();
  }
  await afresh(workbench, await save(workbench));
  await workbench.press("Continue", page.getByTestId("continue"));
  await expect(page.getByTestId("totals")).toContainText("1 supported, 2 rejected");
  await expect(offers).toHaveCount(0);
});

test("an unsaved note follows a case that a wrong invoice rejects, and an export names its case", async ({
  workbench,
  page,
}) => {
  const note = page.getByRole("textbox", { name: "Note" });
  const absent = dispute("lab/document-absent");
  await workbench.trust(absent.manifest, absent.profile, absent.rulebook);
  await workbench.drop(fixturePath("disputes/lab/document-absent/delivery/bundle.json"));
  await workbench.tab("Review");
  await note.fill("Asked for the invoice");
  await workbench.drop(fixturePath("disputes/lab/clean/delivery/invoice.pdf"));
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(note).toHaveValue("Asked for the invoice");

  await workbench.drop(bundle);
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.menu("Export", "Save the review");
  const warning = page.getByRole("dialog").getByRole("alert");
  await page.getByRole("radio", { name: "Everything" }).check();
  await expect(warning).toContainText("did not save on LAB-2026-0051.");
  await page.getByRole("radio", { name: "This case" }).check();
  await expect(warning).toHaveCount(0);
});
