import { expect, test } from "vitest";
import { bundleFile, manifestFile, textFile, textOf } from "../../../fixtures/cases.ts";
import { dispute } from "../../../fixtures/disputes.ts";
import { resultOf } from "../../../fixtures/judge.ts";
import { verify } from "../../index.ts";
import { exitStatus } from "../../report/outcome.ts";

const STRICT = "healthcare-claim-receipt";
const BOUND = "more/valid-bound";
const purchase = dispute("purchase/clean");
const rootIn = (manifest) => JSON.parse(textOf(manifest)).case_merkle_root;
const withRootOnly = (manifest) => {
  const { case_id, case_merkle_root } = JSON.parse(textOf(manifest));
  return textFile("roots.csv", `case_id,case_merkle_root\n${case_id},${case_merkle_root}\n`);
};

test.each([
  ["its manifest", purchase.manifest],
  ["its own commitment", withRootOnly(purchase.manifest)],
])("a case with another kind of claim keeps the profile that %s names", async (_, manifest) => {
  const files = [manifest, purchase.profile];
  const alone = await resultOf(purchase.files, { files });
  expect(alone.decision).toBe("SUPPORTED");
  expect(await resultOf(purchase.files, { files, preferredProfile: STRICT })).toEqual(alone);
  expect((await resultOf(purchase.files, { files, profile: STRICT })).decision).toBe("REJECTED");
});

test("a case that names no profile is judged by the preferred one", async () => {
  const trust = { root: rootIn(manifestFile("paper/01-valid-claim")), preferredProfile: STRICT };
  expect((await resultOf(bundleFile("paper/01-valid-claim"), trust)).reason_codes).toEqual([
    "MISSING_RECEIPT",
  ]);
});

test("the same kind of claim under a laxer profile is in doubt, unless the reviewer's records name that one", async () => {
  const resultWith = (manifest) =>
    resultOf(bundleFile(BOUND), { files: [manifest], preferredProfile: STRICT });
  expect((await resultWith(manifestFile(BOUND))).decision).toBe("SUPPORTED");
  expect(await resultWith(withRootOnly(manifestFile(BOUND)))).toMatchObject({
    decision: "INCONCLUSIVE",
    open_questions: [{ code: "PROFILE_IN_DOUBT" }],
  });
});

test("without a root it cannot pass, so it keeps its own", async () => {
  expect((await resultOf(bundleFile(BOUND), { preferredProfile: STRICT })).decision).toBe("UNANCHORED");
});

test("no case is judged while the preferred profile is not at hand", async () => {
  const report = await verify([bundleFile(BOUND)], {
    files: [manifestFile(BOUND)],
    preferredProfile: "none",
  });
  expect([report.results, exitStatus(report)]).toEqual([[], 2]);
});
