import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generalVerify, importJWK } from "jose";
import { zipFile } from "../fixtures/archives.ts";
import { bundleFile, expectations, fixture, manifestFile, textOf } from "../fixtures/cases.ts";
import { caseverify } from "./command.ts";
import { expect, test } from "./workbench.ts";

const VALID = "more/valid-bound";

test("a second domain is sealed, verified and drawn from its profile alone", async ({ workbench, page }) => {
  await workbench.trust(fixture("procurement/profile.json"));
  await workbench.press("Seal…");
  await workbench.drop(fixture("procurement/matched.jsonl"));
  await expect(page.getByRole("button", { name: "Remove matched.jsonl" })).toBeVisible();
  const threeWay = page
    .getByRole("dialog")
    .getByRole("option", { name: "Three-way match for a payment, version 1" });
  await page.getByLabel("Seal under").selectOption(await threeWay.getAttribute("value"));
  await page.getByRole("button", { name: "Seal", exact: true }).click();
  const bundle = await workbench.download(() => workbench.press("Save the bundle"));
  expect(textOf(bundle)).toBe(textOf(fixture("procurement/matched.bundle.json")));
  await page.keyboard.press("Escape");
  await workbench.open(bundle, fixture("procurement/matched.manifest.json"));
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
  await workbench.press("View or edit profiles");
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

test("keys from the command line, trusted on the page, make one ZIP supported", async ({
  workbench,
  page,
}) => {
  const folder = dirname(workbench.onDisk(manifestFile(VALID)));
  const run = (line) => caseverify(line.split(" "), folder);
  const [fingerprint] = /(\w{4} ){15}\w{4}/.exec(run("keygen --out office --role preserver").stdout);
  run("keygen --out notary --role witness --alg ES256");
  run("sign valid-bound.manifest.json --key office.private.json --out signed.json");
  run("sign signed.json --key notary.private.json --out witnessed.json");
  expect(run("keygen --out office --role preserver").status).toBe(2);
  const read = (name) => ({ name, bytes: readFileSync(join(folder, name)) });
  const { jwk } = JSON.parse(textOf(read("notary.trust.json"))).keys[0];
  expect(
    (await generalVerify(JSON.parse(textOf(read("witnessed.json"))), await importJWK(jwk))).protectedHeader
      .role,
  ).toBe("witness");

  const mail = zipFile("mail.zip", [bundleFile(VALID), read("witnessed.json")]);
  await workbench.drop(mail);
  await expect(page.getByRole("region", { name: "Decision" })).toContainText(
    /UNANCHORED.*not in your trust file/,
  );
  await workbench.press("Trust file and keys");
  await page.getByTestId("key-input").setInputFiles(join(folder, "office.private.json"));
  await expect(page.getByRole("alert")).toContainText("private key");
  await page
    .getByTestId("key-input")
    .setInputFiles(["office", "notary"].map((name) => join(folder, `${name}.trust.json`)));
  await expect(page.getByTestId("key").first()).toContainText(fingerprint);
  await workbench.expectAccessible("the trust file");
  await page.getByLabel("Witnesses required").fill("2");
  await workbench.press("Apply");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText(
    /UNANCHORED.*1 of the 2 trusted witnesses/,
  );
  await workbench.press("Trust file and keys");
  await page.getByLabel("Witnesses required").fill("1");
  const trust = await workbench.download(() => workbench.press("Save the trust file"));

  await page.reload();
  await workbench.trust(trust);
  await workbench.drop(mail);
  await expect(page.getByRole("region", { name: "Decision" })).toContainText(
    /SUPPORTED.*signed by “office” and witnessed by “notary”/,
  );
});

test("a disclosure is previewed, saved, and shows inclusion against a trusted root", async ({
  workbench,
  page,
}) => {
  await workbench.openVector(VALID);
  await workbench.menu("Export", "Partial disclosure");
  await expect(page.getByRole("dialog")).toContainText("can be guessed from its hash");
  await page.getByLabel("Lab result (evt-lab_result)").check();
  await page.getByLabel("its link from evt-doctor_order").check();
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
