import { expect, test } from "vitest";
import {
  bundleFile,
  draft,
  edited,
  fixture,
  jsonFile,
  longDraft,
  parseKeepingFloats,
  textOf,
} from "../../fixtures/cases.ts";
import { errorsOf, sealed, sealedResult } from "../../fixtures/judge.ts";
import { finish } from "../base/job.ts";
import { readBundle } from "../core/format/bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../core/format/commitments.ts";
import { DEFAULT_PROFILE } from "../core/rules/profile/built-in.ts";
import { writeCommitments } from "../evidence/case/index.ts";
import { canonicalText } from "../json/canonical.ts";
import { parseJson } from "../json/read.ts";

const BOUND = "more/valid-bound";

/** A vector whose events state their salts, and the same without what sealing writes. */
const SALTED = ["delivery/bundle.json", "manifest.json"].map((name) => fixture(`custody/sound/${name}`));
const saltedDraft = () => {
  const document = parseKeepingFloats(SALTED[0]);
  for (const event of document.events)
    for (const name of [...UNCOMMITTED_EVENT_FIELDS, "envelope_commitment", "profile_commitment"])
      delete event[name];
  return document;
};
const profile = fixture("custody/profile.json");

test("a draft that states its salts seals to its vector's manifest, and any other to a new root each time", async () => {
  const { manifest } = await sealed(jsonFile("draft.json", saltedDraft()), { profile });
  expect(JSON.parse(textOf(manifest))).toEqual(JSON.parse(textOf(SALTED[1])));
  const twice = [await sealed(draft(BOUND)), await sealed(draft(BOUND))];
  const salts = twice.flatMap(({ bundle }) => JSON.parse(textOf(bundle)).events.map(({ salt }) => salt));
  expect([...new Set(salts)]).toEqual(Array(8).fill(expect.stringMatching(/^[0-9a-f]{32}$/)));
  expect(twice[0].root).not.toBe(twice[1].root);
});

test("without salts, the draft of a vector gives that vector again, proofs and all", () => {
  const rules = { names: DEFAULT_PROFILE.names, profile: DEFAULT_PROFILE, writes: () => true };
  const { bundle } = finish(writeCommitments(finish(readBundle(draft(BOUND).bytes, "draft")), rules));
  expect(canonicalText(parseJson(bundle))).toBe(canonicalText(parseJson(bundleFile(BOUND).bytes)));
});

test("awkward values keep their spelling, and resealing is pointed out", async () => {
  const original = bundleFile("more/valid-awkward-values");
  const { bundle, warnings, reasonCodes } = await sealed(original);
  const numbers = (file) => new Set(textOf(file).match(/ -?\d+(\.\d+|e)[^,\n]*| \d{16,}/g));
  expect(numbers(original).size).toBeGreaterThan(2);
  expect(numbers(bundle)).toEqual(numbers(original));
  expect(reasonCodes).toEqual([]);
  expect(warnings.join()).toContain("sealed before");
});

test("a failing case seals, with a warning", async () => {
  const { reasonCodes, warnings } = await sealed(draft("paper/09-broken-predecessor"), {
    profile: "healthcare-claim",
  });
  expect(reasonCodes).toEqual(["BROKEN_PREDECESSOR", "ORPHANED_EVIDENCE"]);
  expect(warnings).toEqual([expect.stringContaining("A reviewer will reject this case")]);
});

test("exchanges may be a second file", async () => {
  const { a2a_exchanges, ...events } = saltedDraft();
  const { root } = await sealed(
    [jsonFile("events.json", events), jsonFile("exchanges.json", { a2a_exchanges })],
    { profile },
  );
  expect(root).toBe(JSON.parse(textOf(SALTED[1])).case_merkle_root);
});

test("a bad draft is refused with its place, and a draft is not verified", async () => {
  await expect(
    sealed(edited(BOUND, ({ events }) => Object.assign(events[2], { sequence: "3" }))),
  ).rejects.toThrow(/\/events\/2\/sequence \(line \d+, column \d+\) should be an integer/);
  expect(await errorsOf(draft(BOUND))).toEqual([expect.stringContaining("has to be sealed")]);
});

test.each(["chain", "fan-in"])("a %s of 20,000 events needs no deep stack", async (shape) => {
  expect(await sealedResult(longDraft(20_000, shape))).toMatchObject({ decision: "SUPPORTED", notices: [] });
});
