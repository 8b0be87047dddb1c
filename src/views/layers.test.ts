import { expect, test } from "vitest";
import { bundleFile, manifestFile } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { Workspace } from "../verify/workspace.ts";
import { layersOf } from "./layers.ts";

async function codesIn(evidence, trust) {
  const { allDetails } = await new Workspace().evaluate(inputsOf(evidence, trust));
  return layersOf([...allDetails.values()][0], 10).flatMap(({ codes }) => codes);
}

async function failuresOf(name) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return (await codesIn(files, [manifest, profile, rulebook])).filter(
    ({ severity }) => severity === "failure",
  );
}

test("a broken link comes before the orphans that it makes", async () => {
  const vector = "paper/09-broken-predecessor";
  const codes = await codesIn([bundleFile(vector)], [manifestFile(vector)]);
  expect(codes.filter(({ severity }) => severity === "failure")).toMatchObject([
    { code: "BROKEN_PREDECESSOR", role: "cause", heading: expect.stringContaining("not linked") },
    { code: "ORPHANED_EVIDENCE", role: "knock-on" },
  ]);
});

test("a value that two rules need is listed once", async () => {
  expect(await failuresOf("lab/total-left-out")).toMatchObject([{ code: "VALUE_UNREADABLE", total: 1 }]);
});

test.each([
  ["lab/denied", "DENIED", "“APPROVED”"],
  ["lab/amount-raised", "5131.55", "at most 2,431.55 (within 0.01)"],
  ["lab/filed-late", expect.any(String), undefined],
])("%s says what its first value should have been", async (name, value, expected) => {
  const [finding] = (await failuresOf(name))[0].findings;
  expect([finding.values[0].value, finding.expected]).toEqual([value, expected]);
});
