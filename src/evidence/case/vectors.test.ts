import { expect, test } from "vitest";
import { bundleFile, expectations, fixture, manifestFile } from "../../../fixtures/cases.ts";
import { resultOf } from "../../../fixtures/judge.ts";
import { BUILT_IN_PROFILES } from "../../core/rules/profile/built-in.ts";
import { digestOf } from "../../crypto/digest.ts";
import { parseJson } from "../../json/read.ts";

test("there are 42 vectors", () => expect(Object.keys(expectations)).toHaveLength(42));

test.each(Object.entries(expectations))("%s", async (vector, expected) => {
  const { profile } = expected;
  const result = await resultOf(bundleFile(vector), { files: [manifestFile(vector)], profile });
  expect(result).toMatchObject({
    decision: expected.decision,
    reason_codes: expected.reason_codes,
    computed_root: expected.computed_root,
    anchored: true,
  });
  expect(result.notices).toEqual(expect.arrayContaining(expected.notices_include));

  const alone = await resultOf(bundleFile(vector), { profile });
  expect(alone).toMatchObject({ decision: expected.decision_without_manifest, anchored: false });
  expect(alone.summary).not.toMatch(/intact/);
  expect(alone.checks.find(({ id }) => id === "root").status).not.toBe("PASS");
});

test("the built-in profiles have the digests of the published ones", () => {
  expect(BUILT_IN_PROFILES.map(({ id }) => id)).toEqual(["healthcare-claim", "healthcare-claim-receipt"]);
  for (const { id, digest } of BUILT_IN_PROFILES)
    expect(digest).toBe(digestOf(parseJson(fixture(`case/profiles/${id}.json`).bytes)));
});
