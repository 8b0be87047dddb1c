import { expect, test } from "vitest";
import {
  bundleFile,
  draft,
  edited,
  jsonFile,
  longDraft,
  manifestFile,
  parseKeepingFloats,
  textOf,
} from "../../fixtures/cases.ts";
import { errorsOf, sealed, sealedResult } from "../../fixtures/judge.ts";
import { DEFAULT_PROFILE } from "../core/rules/profile/built-in.ts";
import { canonicalText } from "../json/canonical.ts";
import { parseJson } from "../json/read.ts";

const BOUND = "more/valid-bound";

test("sealing the draft of a vector gives that vector again, proofs and all", async () => {
  const { bundle, manifest } = await sealed(draft(BOUND));
  expect(canonicalText(parseJson(bundle.bytes))).toBe(canonicalText(parseJson(bundleFile(BOUND).bytes)));
  expect(JSON.parse(textOf(manifest))).toEqual({
    ...JSON.parse(textOf(manifestFile(BOUND))),
    profile_sha256: DEFAULT_PROFILE.digest,
  });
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
  const { a2a_exchanges, ...events } = parseKeepingFloats(draft(BOUND));
  const { root } = await sealed([
    jsonFile("events.json", events),
    jsonFile("exchanges.json", { a2a_exchanges }),
  ]);
  expect(root).toBe(JSON.parse(textOf(manifestFile(BOUND))).case_merkle_root);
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
