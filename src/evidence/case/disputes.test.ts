import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { jsonFile, parseKeepingFloats } from "../../../fixtures/cases.ts";
import { dispute, disputes } from "../../../fixtures/disputes.ts";
import { detailsOf, findingsOf, inputsOf, resultOf } from "../../../fixtures/judge.ts";
import { labCase, labProfile, labRulebook } from "../../../fixtures/lab-cases.ts";
import { Runner } from "../../base/job.ts";
import { verify } from "../../index.ts";
import { exitStatus } from "../../report/outcome.ts";
import { totalsOf } from "../../report/totals.ts";
import { Workspace } from "../../verify/workspace.ts";
import { simulate } from "./what-if/simulate.ts";

const isOfValues = ({ id, layer }) => layer === "consistency" || id === "documents";
const isOlder = (check) => !isOfValues(check);

test.each(Object.entries(disputes))("%s", async (name, expected) => {
  const { files, manifest, profile, rulebook } = dispute(name);
  const result = await resultOf(files, { files: [manifest, profile, rulebook] });
  expect([result.decision, result.reason_codes]).toEqual([expected.decision, expected.reason_codes]);
  expect(result.notices).toEqual(expect.arrayContaining(expected.notices ?? []));
  const ofValues = result.checks.filter(isOfValues);
  const blamed = {};
  for (const { code, nodes } of findingsOf({ checks: ofValues }))
    blamed[code] = [...new Set(blamed[code]).add(nodes[0])].sort();
  expect(blamed).toEqual(expected.blamed);

  const without = await resultOf(files, { files: [manifest, profile] });
  expect(without.decision).toBe(expected.decision_without_rulebook);
  expect(without.checks.filter(({ layer }) => layer === "consistency")).toEqual([]);
  expect(without.checks.filter(isOlder)).toEqual(result.checks.filter(isOlder));
  for (const member of ["rulebooks", "summary_values", "shared_codes"])
    expect(without).not.toHaveProperty(member);
});

const denied = dispute("lab/denied");
const trustOf = ({ manifest, profile }, ...rulebooks) => [manifest, profile, ...rulebooks];
const changed = (file, members, name = "changed.json") =>
  jsonFile(name, { ...parseKeepingFloats(file), ...members });
const statusesOf = ({ checks }) =>
  new Set(checks.filter(({ layer }) => layer === "consistency").map(({ status }) => status));

test("no rule is run on altered evidence, and all are on evidence that is only incomplete", async () => {
  const [altered, unlinked] = await Promise.all(
    ["lab/altered", "lab/authorization-unlinked"]
      .map(dispute)
      .map((one) => resultOf(one.files, { files: trustOf(one, one.rulebook) })),
  );
  expect(statusesOf(altered)).toEqual(new Set(["NOT_CHECKED"]));
  expect(altered).not.toHaveProperty("summary_values");
  expect(unlinked.checks.filter(({ status }) => status === "NOT_CHECKED").map(({ id }) => id)).toEqual([
    "rule:RESULT_BILLED_ELSEWHERE",
    "confirmations",
  ]);
  const wrongRoot = await resultOf(denied.files, {
    root: "0".repeat(64),
    files: [denied.profile, denied.rulebook],
  });
  expect(statusesOf(wrongRoot)).toEqual(new Set(["NOT_CHECKED"]));
});

test("a rulebook that is for other profiles, or came with the evidence, is unused, with a note", async () => {
  const elsewhere = await verify(denied.files, {
    files: trustOf(denied, changed(denied.rulebook, { profiles: ["other"] })),
  });
  const offered = await verify([...denied.files, denied.rulebook], { files: trustOf(denied) });
  for (const { results } of [elsewhere, offered])
    expect([results[0].decision, results[0].rulebooks]).toEqual(["SUPPORTED", undefined]);
  expect(elsewhere.notes).toContainEqual({
    kind: "skipped",
    input: "changed.json",
    message: "This rulebook is for the profile “other”, and no open case is judged under it.",
  });
  expect(offered.notes).toContainEqual(expect.objectContaining({ kind: "offered", input: "rulebook.json" }));
});

test("every rulebook that applies is applied once, and a code has one owner", async () => {
  const withCode = (code) =>
    changed(denied.rulebook, {
      id: "second",
      profiles: undefined,
      rules: [{ code, title: "One test", same: ["order.test"] }],
    });
  const reportWith = (code) =>
    verify(denied.files, { files: trustOf(denied, denied.rulebook, denied.rulebook, withCode(code)) });
  expect((await reportWith("ONE_TEST")).results[0]).toMatchObject({
    reason_codes: ["NOT_AUTHORIZED", "ONE_TEST"],
    rulebooks: [{ id: "prior-auth-claim" }, { id: "second" }],
  });
  for (const code of ["FILED_LATE", "MISSING_INVOICE"]) {
    const { results, errors } = await reportWith(code);
    expect(results.filter(({ kind }) => kind === "case")).toEqual([]);
    expect(errors[0].message).toContain(`the code ${code} is used by the rulebook changed.json and by`);
  }
});

test("a profile's rules have no effect, and a note says where they belong", async () => {
  const { notes } = await verify(denied.files, {
    files: [...trustOf(denied), changed(denied.profile, { id: "own", rules: [] })],
  });
  expect(notes.find(({ input }) => input === "changed.json").message).toBe(
    "This release does not know “/rules”, so it has no effect. Rules on values belong in a rulebook, which is a file of its own.",
  );
});

test("changing a rule hashes none of the evidence again", async () => {
  const workspace = new Workspace();
  const lenient = changed(denied.rulebook, { rules: [] });
  const hashedFor = async (rulebook, id) => {
    const hashed = [];
    const hasher = (bytes) => hashed.push(bytes.length) && createHash("sha256").update(bytes).digest("hex");
    const inputs = inputsOf(denied.files, trustOf(denied, rulebook));
    inputs.trust.at(-1).id = id;
    const { report } = await workspace.evaluate(inputs, { hasher });
    return { hashed, decision: report.results[0].decision };
  };
  const first = await hashedFor(denied.rulebook, "strict");
  expect([first.decision, first.hashed.length > 100]).toEqual(["REJECTED", true]);
  expect(await hashedFor(lenient, "lenient")).toEqual({
    decision: "SUPPORTED",
    hashed: [lenient.bytes.length],
  });
});

test("What if runs the rules on a copy that is sealed again", async () => {
  const clean = dispute("lab/clean");
  const { verified } = await detailsOf(clean.files, [clean.profile, clean.rulebook]);
  const edit = {
    kind: "set",
    key: "visit",
    section: "event",
    path: ["timestamp"],
    json: '"2026-01-01T09:00:00Z"',
  };
  const resultIf = async (reseal) => (await new Runner({}).run(simulate(verified, [edit], reseal))).result;
  expect((await resultIf(true)).reason_codes).toEqual(["FILED_LATE"]);
  expect(statusesOf(await resultIf(false))).toEqual(new Set(["NOT_CHECKED"]));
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

const acrossIn = ({ checks }) => checks.find(({ id }) => id === "rule:RESULT_BILLED_ELSEWHERE").status;

test("a rule across cases passes only against another case", async () => {
  expect((await together("lab/clean")).cases.map(acrossIn)).toEqual(["NOT_CHECKED"]);
  expect((await together("lab/clean", "lab/denied")).cases.map(acrossIn)).toEqual(["PASS", "PASS"]);
});

test("a case whose rules were not run is not compared", async () => {
  const { cases } = await together("lab/altered", "lab/billed-again");
  expect(cases.map(acrossIn)).toEqual(["NOT_CHECKED", "NOT_CHECKED"]);
  expect(cases.map(({ shared_codes }) => shared_codes)).toEqual([undefined, undefined]);
});

test("two submissions of one case are not compared with each other, and count once for a third", async () => {
  const [first, again, other] = [
    await labCase(1),
    await labCase(1, { moreTests: 1 }),
    dispute("lab/billed-again"),
  ];
  const sharedIn = async (...cases) => {
    const { results } = await verify(
      cases.flatMap(({ files }) => files),
      { files: [labProfile, labRulebook] },
    );
    return results
      .filter(({ kind }) => kind === "case")
      .map((result) => findingsOf(result, "RESULT_BILLED_ELSEWHERE")[0]?.other_cases.length);
  };
  expect(await sharedIn(first, again)).toEqual([undefined, undefined]);
  expect(await sharedIn(first, again, other)).toEqual([1, 1, 1]);
});

test("the benchmark's cases pass every rule, alone and together", async () => {
  const cases = [await labCase(1), await labCase(89), await labCase(1000, { moreTests: 3 })];
  const report = await verify(
    cases.flatMap(({ files }) => files),
    { files: [labProfile, labRulebook, ...cases.map(({ manifest }) => manifest)] },
  );
  expect(totalsOf(report).sentence).toBe("All clear: 3 supported.");
  for (const result of report.results.filter(({ kind }) => kind === "case"))
    expect(new Set(result.checks.filter(isOfValues).map(({ status }) => status))).toEqual(new Set(["PASS"]));
});
