// A party's commands, on the custody vectors.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixturePath, textFile } from "../../fixtures/cases.ts";
import { runIn } from "../../fixtures/command-line.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { readConfirmation, signerOfConfirmation } from "../core/anchors/confirmation.ts";
import { trustedKey } from "../core/anchors/keys.ts";
import { parseJson } from "../json/read.ts";
import { readTrustFile } from "../trust/trust-file.ts";

const vector = (name) => fixturePath(`custody/${name}`);

test.each(["EdDSA", "ES256"])(
  "a party makes an %s key, confirms, and dissents with status 1",
  async (alg) => {
    const folder = folderWith(textFile("more.jsonl", '{"event_id":"e","case_id":"lost","event_type":"t"}'));
    const read = (...path) => parseJson(new Uint8Array(readFileSync(join(folder, ...path))));
    expect((await runIn(folder, "keygen", "--role", "party", "--out", "k")).stderr).toContain("--name");
    expect(
      (await runIn(folder, "keygen", "--role", "party", "--name", "Example Lab", "--alg", alg)).status,
    ).toBe(0);
    expect(statSync(join(folder, "example-lab.private.json")).mode & 0o077).toBe(0);
    expect(read("example-lab.trust.json").get("format").string).toBe("caseverify-trust/2");
    const confirm = (log, sealed, out) =>
      runIn(
        folder,
        "confirm",
        vector(log),
        "more.jsonl",
        "--in",
        vector(sealed),
        "--key",
        "example-lab.private.json",
        "--out",
        out,
      );

    expect(await confirm("without-notice.jsonl", "sound/delivery", "a")).toMatchObject({
      status: 0,
      stderr: "",
      stdout: expect.stringMatching(/12 confirmed, 0 disowned.*not among these sealed cases: “lost”/s),
    });
    const [name] = readdirSync(join(folder, "a"));
    const keys = readTrustFile(read("example-lab.trust.json")).keys.map((key) => trustedKey(key, ""));
    expect(await signerOfConfirmation(readConfirmation(read("a", name)), { keys, asOf: undefined })).toBe(
      keys[0],
    );
    expect((await confirm("without-notice.jsonl", "sound/delivery", "a")).stderr).toContain(
      "never overwrites",
    );

    expect(await confirm("without-notice.jsonl", "invented/delivery", "a")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/disowned +The event “notice-1”/),
    });
    expect(await confirm("with-notice.jsonl", "sound/delivery", "b")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/omitted +Your event “notice-1”/),
    });
  },
);

test("check-part takes many bundles, and passes over those with nothing of the party's", async () => {
  const line = (case_id, event_id, organization) =>
    `${JSON.stringify({ case_id, event_id, event_type: "note", organization })}\n`;
  const own = line("a", "e") + line("b", "e");
  const theirs = line("b", "invented", "Lab") + line("c", "e", "Payer") + line("d", "invented", "Lab");
  const folder = folderWith(textFile("own.jsonl", own), textFile("theirs.jsonl", theirs));
  await runIn(folder, "seal", "own.jsonl", "theirs.jsonl", "--out", "sealed");
  const check = async (...flags) => {
    const { status, stdout } = await runIn(folder, "check-part", "own.jsonl", "--json", ...flags);
    return [status, ...JSON.parse(stdout).map(({ caseId, decision }) => `${caseId} ${decision}`)];
  };
  expect(await check("--in", "sealed", "--party", "Lab")).toEqual([
    1,
    "a UNANCHORED",
    "b REJECTED",
    "d REJECTED",
  ]);
  const two = ["a", "b"].flatMap((id) => [
    "--in",
    `sealed/${id}/bundle.json`,
    "--manifest",
    `sealed/${id}/manifest.json`,
  ]);
  expect(await check(...two)).toEqual([0, "a INCLUDED", "b INCLUDED"]);
  expect((await runIn(folder, "check-part", "own.jsonl", ...two)).stdout).toContain("were not looked for");
});
