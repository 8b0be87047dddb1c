// Nothing that the reviewer entered goes without a question, and no pasted secret is kept.
import { unzipSync } from "fflate";
import { zipFile } from "../../fixtures/archives.ts";
import { bundleFile, fixture, jsonFile, textOf } from "../../fixtures/cases.ts";
import { HMAC_KEY, sddFiles } from "../../fixtures/receipts.ts";
import { expect, test } from "../support/page-test.ts";

const VALID = "more/valid-bound";
const question = (page) => page.getByRole("dialog", { name: "Discard your changes?" });

async function answer(page, name) {
  await question(page).getByRole("button", { name }).click();
  await expect(question(page)).toHaveCount(0);
}

async function openProfiles(workbench) {
  await workbench.openVector(VALID);
  await workbench.pressUnder("Trust", "View or edit profiles");
}

test("a profile edit outlasts Escape, a click outside, Close and another starting point", async ({
  workbench,
  page,
}) => {
  await openProfiles(workbench);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await workbench.pressUnder("Trust", "View or edit profiles");
  const title = page.getByLabel("Title", { exact: true });
  await title.fill("Ours");
  for (const leave of [
    () => page.keyboard.press("Escape"),
    () => page.mouse.click(5, 300),
    () => workbench.press("Close", page.getByRole("dialog")),
    () => page.getByLabel("Start from").selectOption({ index: 1 }),
  ]) {
    await leave();
    await answer(page, "Keep working");
    await expect(title).toHaveValue("Ours");
  }
  await title.press("Escape");
  await expect(question(page)).toBeVisible();
  await workbench.expectAccessible("the question");
  await page.keyboard.press("Escape");
  await expect(question(page)).toHaveCount(0);
  await title.press("Escape");
  await answer(page, "Discard");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a new type whose name passes through another's takes none of its links", async ({
  workbench,
  page,
}) => {
  await openProfiles(workbench);
  const profile = async () => JSON.parse(await page.getByLabel("The profile as JSON").inputValue());
  const before = await profile();
  await workbench.press("Add a type");
  const name = page.locator("tr[data-type]").last().getByRole("textbox").first();
  await name.clear();
  await name.pressSequentially("lab_result");
  await expect(page.getByText("Another type has this name.")).toBeVisible();
  await name.pressSequentially("_review");
  expect(await profile()).toEqual({
    ...before,
    format: "caseverify-profile/2",
    aside: true,
    node_types: [...before.node_types, { type: "lab_result_review" }],
  });
  await name.fill("lab_result");
  await name.blur();
  await expect(name).not.toHaveValue("lab_result");
  expect((await profile()).edges).toEqual(before.edges);
});

test("a mapping outlasts Escape and added files, and another replaces it only when asked", async ({
  workbench,
  page,
}) => {
  await workbench.menu("Tools", "Seal…");
  await workbench.drop(fixture("a2a/v1-three-agent-flow.har"));
  await workbench.press("Add a person's step");
  const actor = page.getByLabel("Who did initiation");
  await actor.fill("clinician-17");
  await page.keyboard.press("Escape");
  await answer(page, "Keep working");
  const saved = JSON.parse(textOf(await workbench.download(() => workbench.press("Save the mapping"))));
  await actor.fill("clinician-18");
  await workbench.drop(jsonFile("mapping.json", saved));
  await answer(page, "Keep working");
  await expect(actor).toHaveValue("clinician-18");
  saved.steps[0].actor = "clinician-19";
  await workbench.press(/mapping\.json/);
  await workbench.drop(jsonFile("other.json", saved));
  await answer(page, "Discard");
  await expect(actor).toHaveValue("clinician-19");
});

test("a what-if, and a value being typed for it, end only when the reviewer agrees", async ({
  workbench,
  page,
}) => {
  const other = bundleFile("paper/12-event-removed");
  await workbench.openVector(VALID);
  await workbench.press("What if");
  await expect(workbench.decision).toContainText("simulated");
  await workbench.clickElement("evt-lab_result");
  await page.getByRole("button", { name: "Change actor", exact: true }).click();
  await page.getByLabel("New text").fill("OtherLab");
  for (const leave of [() => page.keyboard.press("Escape"), () => workbench.drop(other)]) {
    await leave();
    await answer(page, "Keep working");
  }
  await workbench.press("Change the copy");
  await expect(workbench.decision).toHaveText("REJECTED (simulated)");
  await workbench.drop(other);
  await answer(page, "Keep working");
  await expect(workbench.decision).toHaveText("REJECTED (simulated)");
  await workbench.drop(other);
  await answer(page, "Discard");
  await expect(workbench.decision).toHaveText("REJECTED");
});

test("a half-typed root outlasts an added file, and pasted evidence outlasts Escape", async ({
  workbench,
  page,
}) => {
  await workbench.drop(bundleFile(VALID));
  const root = page.getByRole("textbox", { name: "Trusted root" });
  await root.fill("50c34ad8");
  await workbench.drop(jsonFile("stray.json", {}));
  await expect(workbench.errors).toBeVisible();
  await expect(root).toHaveValue("50c34ad8");
  await workbench.menu("Open", "Pasted evidence");
  await page.getByLabel("The text of a bundle").fill("{");
  await page.keyboard.press("Escape");
  await expect(question(page)).toBeVisible();
});

for (const button of ["Use it as the HMAC key", "Our own records"]) {
  test(`the HMAC key, pasted and answered with "${button}", is in no saved file`, async ({
    workbench,
    page,
  }) => {
    const key = textOf(HMAC_KEY).trim();
    await workbench.drop(zipFile("sdd.zip", sddFiles("normal")));
    await expect(workbench.decision).toHaveText("UNANCHORED");
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, key);
    await workbench.press(button, page.getByRole("dialog"));
    if (button === "Our own records") await expect(workbench.errors).toContainText("is an HMAC key");
    else await expect(workbench.decision).toHaveText("VERIFIED");
    await workbench.menu("Export", /review/i);
    const review = await workbench.download(() => workbench.press("Save the ZIP"));
    expect(
      Object.values(unzipSync(review.bytes))
        .map((bytes) => textOf({ bytes }))
        .join(),
    ).not.toContain(key);
  });
}
