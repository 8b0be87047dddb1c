// Every kind of input, saved the way people and Windows save files, gives the clean file's result.

import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { zipFile } from "../../fixtures/archives.ts";
import { bundleFile, fixture, manifestFile, textFile, textOf } from "../../fixtures/cases.ts";
import { sealed } from "../../fixtures/judge.ts";
import { cardTrustFile, PINNED_SIGNER, receiptFixture, sddFiles } from "../../fixtures/receipts.ts";
import { fixSalts } from "../../fixtures/salts.ts";
import { verify } from "../index.ts";

const crlf = (text) => text.replace(/\r?\n/g, "\r\n");

const SAVED_BY = {
  "Notepad, as UTF-8 with a mark": (text) => Buffer.from(`\ufeff${crlf(text)}`),
  "PowerShell's >": (text) => Buffer.from(`\ufeff${crlf(text)}\r\n`, "utf16le"),
  "Notepad, as big-endian UTF-16": (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le").swap16(),
  "a program that writes UTF-16 with no mark": (text) => Buffer.from(text, "utf16le"),
  "an editor that trims the end": (text) => Buffer.from(text.trimEnd()),
  "copy and paste, with blank lines around it": (text) => Buffer.from(`\r\n${text}\r\n\r\n`),
  gzip: (text) => gzipSync(text),
  "Send to, Compressed folder": (text, name) => zipFile("", [textFile(name, text)]).bytes,
};

const frozen = (name) => fixture(`formats/${name}-1.json`);
const VALID = "more/valid-bound";
const { case_id, case_merkle_root } = JSON.parse(textOf(manifestFile(VALID)));
const taskFile = (name) => fixture(`task-evidence/generated/${name}.json`);

/** Evidence and trust, all of which are saved again. A `.sdd` folder has tests of its own. */
const DESKS = {
  "a bundle, its manifest and its profile": [[frozen("bundle")], [frozen("manifest"), frozen("profile")]],
  "a signed manifest and a trust file": [
    [frozen("bundle"), frozen("signed-manifest")],
    [frozen("trust"), frozen("profile")],
  ],
  "a spreadsheet of roots": [
    [bundleFile(VALID)],
    [textFile("roots.csv", `Case;Root\n${case_id};${case_merkle_root}\n`)],
  ],
  "a disclosure": [[frozen("disclosure")], [frozen("manifest")]],
  "a HAR and a JWKS": [[fixture("a2a/v1-three-agent-flow.har")], [fixture("a2a/flow-keys.jwks.json")]],
  "an Agent Card": [[fixture("a2a/cards/es256.json")], [fixture("a2a/cards/keys.jwks.json")]],
  "a capability card": [[receiptFixture("cards/valid-non-ascii-fractions.json")], [cardTrustFile()]],
  "a Task and its trust settings": [[taskFile("ok-non-ascii")], [taskFile("trust")]],
  "a PEM key": [[], [PINNED_SIGNER], sddFiles("normal")],
};

async function outcome(evidence, files) {
  const { errors, results } = await verify(evidence, { files });
  return {
    errors,
    results: results.map(({ decision, anchored, checks, notices }) => [
      decision,
      anchored,
      checks.map(({ status }) => status),
      notices,
    ]),
  };
}

describe.each(Object.entries(SAVED_BY))("saved by %s", (_, save) => {
  const resaved = (file) => ({ name: file.name, bytes: save(textOf(file), file.name) });

  test.each(Object.entries(DESKS))("%s", async (_name, [evidence, trust, untouched = []]) => {
    const clean = await outcome([...evidence, ...untouched], trust);
    expect(clean).toMatchObject({ errors: [], results: expect.arrayContaining([expect.anything()]) });
    expect(await outcome([...evidence.map(resaved), ...untouched], trust.map(resaved))).toEqual(clean);
  });

  test("a recorder's log, and a capture with its mapping", async () => {
    fixSalts();
    const [log, profile] = [fixture("formats/log-1.jsonl"), frozen("profile")];
    const mapped = [fixture("a2a/v1-three-agent-flow.har"), frozen("mapping")];
    expect((await sealed(resaved(log), { profile })).root).toBe((await sealed(log, { profile })).root);
    expect((await sealed(mapped.map(resaved))).root).toBe((await sealed(mapped)).root);
  });

  test("a private key is still known for one", async () => {
    const key = resaved(
      textFile("key.pem", "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n"),
    );
    expect((await verify([bundleFile(VALID), key])).notes).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("was dropped") }),
    );
  });
});

test.each([
  ["as ANSI", (text) => Buffer.from(text, "latin1"), "saved as ANSI"],
  ["by a word processor", (text) => Buffer.from(text.replace(/"(\w+)":/, "“$1”:")), "line 2"],
])("a file saved %s gets a message that names the cause or the place", async (_, save, words) => {
  const { results, errors } = await verify([{ name: "bundle.json", bytes: save(textOf(bundleFile(VALID))) }]);
  expect([results, errors]).toEqual([
    [],
    [{ input: "bundle.json", message: expect.stringContaining(words) }],
  ]);
});
