import { bundleFile, fixture, fixturePath, jsonFile, manifestFile, textOf } from "../../fixtures/cases.ts";
import { committedIn } from "../../fixtures/committed.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { caseverify } from "../support/command.ts";
import { expect, test } from "../support/page-test.ts";

test("a second domain is sealed, verified and drawn from its profile alone", async ({ workbench, page }) => {
  await workbench.trust(fixture("procurement/profile.json"));
  await workbench.menu("Tools", "Seal…");
  await workbench.drop(fixture("procurement/matched.jsonl"));
  await expect(page.getByRole("button", { name: "Remove matched.jsonl" })).toBeVisible();
  const threeWay = page
    .getByRole("dialog")
    .getByRole("option", { name: "Three-way match for a payment, version 1" });
  await page.getByLabel("Seal under").selectOption(await threeWay.getAttribute("value"));
  await page.getByRole("button", { name: "Seal", exact: true }).click();
  const bundle = await workbench.download(() => workbench.press("Save the bundle"));
  const manifest = await workbench.download(() => workbench.press("Save the manifest"));
  expect(committedIn(bundle)).toEqual(committedIn(fixture("procurement/matched.bundle.json")));
  await page.keyboard.press("Escape");
  await workbench.open(bundle, manifest);
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench
    .drawn("edge")
    .toEqual(["gr-877->pay-5030", "inv-2291->pay-5030", "po-4410->gr-877", "po-4410->inv-2291"]);
  await workbench.menu("Samples", "Payment without goods");
  await workbench.drawn("node.failure").toEqual(["#missing:goods_receipt"]);
});

test("a profile is viewed, edited with live validation, compared, saved and applied", async ({
  workbench,
  page,
}) => {
  await workbench.openVector("paper/01-valid-claim");
  await workbench.pressUnder("Trust", "View or edit profiles");
  await workbench.drawn("node", "profile-graph").toHaveLength(4);
  await expect(page.getByTestId("profile-digest")).toContainText("f7f03575f09cd3c2");
  await workbench.expectAccessible("the profile editor");
  const backwards = page.locator("[data-type=doctor_order]").getByLabel("lab_result");
  await backwards.check();
  await expect(page.getByRole("alert")).toContainText("cycle");
  await expect(page.getByRole("button", { name: "Save", exact: true })).toBeDisabled();
  await backwards.uncheck();
  await page.getByLabel("Version", { exact: true }).fill("2");
  await page.getByLabel("receipt of lab_result").check();
  await expect(page.getByTestId("profile-differences").locator("li")).toHaveText([
    "Version: “1” → “2”",
    "Records beside the claim: rejected → allowed",
    "Receipt for the type “lab_result”: not required → required",
  ]);
  const shownDigest = await page.getByTestId("profile-digest").locator("code").textContent();
  const saved = workbench.onDisk(
    await workbench.download(() => page.getByRole("button", { name: "Save", exact: true }).click()),
  );
  await workbench.press("Trust and apply");
  await expect(page.getByTestId("reason-code")).toHaveText(["MISSING_RECEIPT"]);
  const { results } = JSON.parse(
    caseverify(["verify", workbench.onDisk(bundleFile("paper/01-valid-claim")), "--profile", saved, "--json"])
      .stdout,
  );
  expect(results[0]).toMatchObject({ reason_codes: ["MISSING_RECEIPT"], profile: { sha256: shownDigest } });
});

test("an edited built-in profile is marked wherever it is named", async ({ workbench, page }) => {
  const marked = /\(edited, [0-9a-f]{8}\)/;
  await workbench.openVector("paper/01-valid-claim");
  const banner = page.getByRole("region", { name: "Decision" });
  await expect(banner).not.toContainText("edited");
  await workbench.pressUnder("Trust", "View or edit profiles");
  await page.locator("[data-type=lab_result]").getByLabel("doctor_order").uncheck();
  await workbench.press("Trust and apply");
  await expect(banner).toContainText(marked);
  await expect(
    (await workbench.dropDown("Trust")).locator("optgroup").getByRole("option", { name: marked }),
  ).toHaveCount(1);
  await page.keyboard.press("Escape");
  expect(await workbench.exportReport()).toMatch(/\(edited, [0-9a-f]{8}\) \(healthcare-claim, version 1\)/);
  expect(textOf(await workbench.download(() => workbench.menu("Export", /CSV/)))).toMatch(marked);
  await workbench.pressUnder("Trust", "View or edit profiles");
  await expect(page.getByLabel("Start from").locator("option:checked")).toHaveText(marked);
});

test("an applied profile spares other kinds of claim, and lets no laxer profile pass", async ({
  workbench,
  page,
}) => {
  const purchase = dispute("purchase/clean");
  const totals = page.getByTestId("totals");
  const { case_id, case_merkle_root } = JSON.parse(textOf(manifestFile("more/valid-bound")));
  const rootAlone = jsonFile("root.json", { case_id, case_merkle_root });
  await workbench.trust(purchase.profile, purchase.manifest, rootAlone);
  await workbench.drop(fixturePath("disputes/purchase/clean/delivery"), bundleFile("more/valid-bound"));
  await expect(totals).toContainText("2 supported");
  await workbench.pressUnder("Trust", "View or edit profiles");
  await page
    .getByTestId("profile-input")
    .setInputFiles(fixturePath("case/profiles/healthcare-claim-receipt.json"));
  await expect(page.getByTestId("profile-digest")).toContainText("1be4f0b10de5d807");
  await workbench.press("Trust and apply");
  await expect(totals).toContainText("1 supported, 1 inconclusive");
  const chooser = (await workbench.dropDown("Trust")).getByRole("combobox");
  await expect(chooser.last().locator("option:checked")).toContainText("unless the case names another");
  await chooser.last().selectOption("");
  await expect(totals).toContainText("2 supported");
});

test("a profile that is only trusted is used for the cases that name it", async ({ workbench, page }) => {
  await workbench.trust(dispute("lab/clean").manifest, manifestFile("more/valid-bound"));
  await workbench.drop(fixturePath("disputes/lab/clean/delivery"));
  await workbench.drop(bundleFile("more/valid-bound"));
  await expect(workbench.errors).toContainText("not at hand");
  await workbench.pressUnder("Trust", "View or edit profiles");
  await page.getByTestId("profile-input").setInputFiles(fixturePath("disputes/lab/profile.json"));
  await workbench.press("Trust only");
  await expect(workbench.errors).toHaveCount(0);
  await workbench.press(/^Queue/);
  await expect(page.getByTestId("totals")).toContainText("2 supported");
});
