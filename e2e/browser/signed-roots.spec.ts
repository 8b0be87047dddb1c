import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generalVerify, importJWK } from "jose";
import { zipFile } from "../../fixtures/archives.ts";
import { bundleFile, manifestFile, textOf } from "../../fixtures/cases.ts";
import { caseverify } from "../support/command.ts";
import { expect, test } from "../support/page-test.ts";

const VALID = "more/valid-bound";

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
  await workbench.pressUnder("Trust", "Trust file and keys");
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
  await workbench.pressUnder("Trust", "Trust file and keys");
  await page.getByLabel("Witnesses required").fill("1");
  const trust = await workbench.download(() => workbench.press("Save the trust file"));

  await page.reload();
  await workbench.trust(trust);
  await workbench.drop(mail);
  await expect(page.getByRole("region", { name: "Decision" })).toContainText(
    /SUPPORTED.*signed by “office” and witnessed by “notary”/,
  );
});
