import { expect, test } from "vitest";
import { dispute, disputes } from "../../../fixtures/disputes.ts";
import { findingsOf, resultOf } from "../../../fixtures/judge.ts";
import { verify } from "../../index.ts";
import { exitStatus } from "../../report/outcome.ts";
import { totalsOf } from "../../report/totals.ts";

test.each(Object.entries(disputes))("%s", async (name, expected) => {
  const { files, manifest, profile, rulebook } = dispute(name);
  const result = await resultOf(files, { files: [manifest, profile, rulebook] });
  expect([result.decision, result.reason_codes]).toEqual([expected.decision, expected.reason_codes]);
  expect(result.notices).toEqual(expect.arrayContaining(expected.notices ?? []));
  for (const [code, events] of Object.entries(expected.blamed))
    expect([...new Set(findingsOf(result, code).map(({ nodes }) => nodes[0]))].sort()).toEqual(events);

  const without = await resultOf(files, { files: [manifest, profile] });
  expect(without.decision).toBe(expected.decision_without_rulebook);
  expect(without.checks.filter(({ layer }) => layer === "consistency")).toEqual([]);
});

async function together(...names) {
  const all = names.map(dispute);
  const files = [all[0].profile, all[0].rulebook, ...all.map(({ manifest }) => manifest)];
  const report = await verify(
    all.flatMap((one) => one.files),
    { files },
  );
  return { report, cases: report.results.filter(({ kind }) => kind === "case") };
}

test("a result that is billed in two cases is flagged on both, and decides neither", async () => {
  const { report, cases } = await together("lab/clean", "lab/billed-again");
  expect(cases.map(({ decision, shared_codes }) => [decision, shared_codes])).toEqual(
    Array(2).fill(["SUPPORTED", ["RESULT_BILLED_ELSEWHERE"]]),
  );
  expect(findingsOf(cases[0], "RESULT_BILLED_ELSEWHERE")[0].other_cases).toEqual([
    { case_id: cases[1].subject, result: cases[1].id },
  ]);
  expect([exitStatus(report), totalsOf(report).sentence]).toEqual([
    1,
    "Not all clear: 2 supported, 2 cases with a value that another case has too.",
  ]);
});

test("a case whose rules were not run is not compared", async () => {
  const { cases } = await together("lab/altered", "lab/billed-again");
  expect(cases.map(({ shared_codes }) => shared_codes)).toEqual([undefined, undefined]);
});
