// The reviewer's side of custody, on the vectors, and the signing of a saved review.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { fixture, fixturePath, textOf, wordsOf } from "../../fixtures/cases.ts";
import { runIn } from "../../fixtures/command-line.ts";
import { folderWith } from "../../fixtures/outside.ts";

const runs = Object.entries(JSON.parse(textOf(fixture("custody/runs.json"))));
const CUSTODY_NOTICES =
  /^(PARTY_NOT_CONFIRMED|CONFIRMATION_NOT_VERIFIED|ON_SEALERS_WORD|RECORD_AFTER_SEALING|SEAL_NOT_DATED|EDITION_.*)$/;

test.each(runs)("%s", async (_, run) => {
  const { status, stdout } = await runIn(
    fixturePath("custody"),
    "verify",
    ...wordsOf(run.arguments),
    "--json",
  );
  const {
    errors,
    results: [result],
  } = JSON.parse(stdout);
  expect(errors).toEqual([]);
  expect([result.decision, result.reason_codes]).toEqual([run.decision, run.reason_codes]);
  expect(result.notices).toEqual(expect.arrayContaining(run.notices));
  expect(run.notices).toEqual(
    expect.arrayContaining(result.notices.filter((code) => CUSTODY_NOTICES.test(code))),
  );
  expect(status).toBe({ SUPPORTED: 0, REJECTED: 1 }[run.decision] ?? 3);
});

const REAL = fileURLToPath(new URL("../../../shared/vectors/time-stamps", import.meta.url));

test.skipIf(!existsSync(REAL))(
  "tokens of real authorities are judged with no case open (needs ../shared)",
  async () => {
    for (const { arguments: line, ...expected } of JSON.parse(
      readFileSync(join(REAL, "expected.json"), "utf8"),
    )) {
      const { status, stdout } = await runIn(REAL, "verify", ...wordsOf(line), "--json");
      const isValid = expected.status === "valid";
      expect(JSON.parse(stdout), line).toMatchObject({
        errors: [],
        time_stamps: [{ ...expected, ...(isValid && { covers: [wordsOf(line)[0]] }) }],
      });
      expect(status).toBe(isValid ? 0 : 3);
    }
  },
);

test("a saved review shows the digest on the signed paper and its signer, until an entry is changed", async () => {
  const folder = folderWith({ ...fixture("formats/review-3-custody.zip"), name: "review.zip" });
  const run = (...args) => runIn(folder, ...args);
  const digestIn = ({ stdout }) => /The digest of its entries is ((?:[\da-f]{4} ?){5})\./.exec(stdout)[1];
  const edit = (from, to) => {
    const entries = unzipSync(readFileSync(join(folder, from)));
    entries["review.json"] = strToU8(strFromU8(entries["review.json"]).replace('"decline"', '"accept"'));
    writeFileSync(join(folder, to), zipSync(entries));
  };
  const replay = await run("verify", "--trust", "review.zip", "--html", "report.html");
  expect(replay.stdout).toMatch(/the same as when it was saved\.\nNobody signed it\./);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toContain(digestIn(replay));
  edit("review.zip", "edited.zip");
  expect(digestIn(await run("verify", "--trust", "edited.zip"))).not.toBe(digestIn(replay));

  for (const name of ["Ann", "Bo"]) await run("keygen", "--role", "reviewer", "--name", name);
  expect((await run("sign", "review.zip", "--key", "ann.private.json", "--out", "signed.zip")).status).toBe(
    0,
  );
  expect((await run("sign", "signed.zip", "--key", "bo.private.json", "--out", "twice.zip")).status).toBe(0);
  const opened = async (file, ...keys) =>
    (await run("verify", "--trust", file, ...keys.flatMap((key) => ["--trust", `${key}.trust.json`]))).stdout;
  expect(await opened("twice.zip", "ann", "bo")).toContain(
    "signed by “Ann” and “Bo”, and is unchanged since",
  );
  expect(await opened("signed.zip", "bo")).toMatch(
    /a signature that shows nothing: the key .* is not in your trust file/,
  );
  edit("signed.zip", "forged.zip");
  expect(await opened("forged.zip", "ann")).toContain("It is not the review that was signed");
  expect((await run("sign", "forged.zip", "--key", "bo.private.json", "--out", "no.zip")).status).toBe(2);
});
