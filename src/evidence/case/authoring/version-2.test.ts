import fc from "fast-check";
import { expect, test } from "vitest";
import "../../../../fixtures/seed.ts";
import { fixture, textOf } from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { inputsOf } from "../../../../fixtures/judge.ts";
import { randomRulebook } from "../../../../fixtures/random-rules.ts";
import { rulebookOf } from "../../../../fixtures/rule-cases.ts";
import { finish } from "../../../base/job.ts";
import { defaultOf } from "../../../core/rules/rulebook.ts";
import { keyOf } from "../../../core/rules/values.ts";
import { parseJson } from "../../../json/read.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import { Workspace } from "../../../verify/workspace.ts";
import { withRowTables } from "./choices.ts";
import { EMPTY_DRAFT, newRule } from "./draft.ts";
import { draftOf } from "./open-draft.ts";
import { namesInUse, pick } from "./pick.ts";
import { pickableIn } from "./pickable.ts";
import { tryRule } from "./trial.ts";
import { versioned } from "./versions.ts";
import { ruleInWords } from "./wording.ts";
import { writeAlone, writeDraft } from "./write-draft.ts";

const read = (text) => readRulebook(parseJson(text), "test");

/** All that was read, with each value as it is compared and each reference to a table or a column by name. */
const meaningOf = ({ tables, references, rules }) =>
  JSON.stringify({ tables, references, rules }, function (member, value) {
    if (value?.text !== undefined && value.type) return keyOf(value);
    if (member === "default") return value && keyOf(defaultOf(this));
    if (member === "tolerance") return value && String(Number(value));
    const isOwn = this === tables || this === references || value?.table?.columns === this;
    return !isOwn && value?.name && (value.columns || value.pointer) ? value.name : value;
  });

test("the editor writes every member as it read it", () => {
  function survives(text) {
    expect(meaningOf(read(writeDraft(draftOf(read(text)))))).toBe(meaningOf(read(text)));
  }
  for (const name of ["formats/rulebook-2.json", "rules/tables/rulebook.json", "samples/rulebook.json"])
    survives(textOf(fixture(name)));
  fc.assert(
    fc.property(randomRulebook({ optional: true }), (members) =>
      survives(JSON.stringify(rulebookOf(members))),
    ),
    { numRuns: 40 },
  );
});

test("a rulebook that needs nothing of version 2 stays at version 1", () => {
  expect(writeDraft(draftOf(read(textOf(dispute("lab/clean").rulebook))))).toContain("caseverify-rulebook/1");
});

test("a column of the queue's CSV is proposed as the match for the value that it came from", () => {
  const book = JSON.parse(textOf(fixture("rules/tables/rulebook.json")));
  book.tables.paid.columns.accession = { heading: "rulebook: result.accession", label: "Result accession" };
  const { tables } = draftOf(read(JSON.stringify(book)));
  expect(withRowTables(tables, newRule("each", {}), "result", "paid").on).toEqual([
    ["result.accession", "paid.accession"],
  ]);
});

test("a column that says what is amended stays, also in a rule's trial", () => {
  const draft = draftOf(read(textOf(fixture("rules/follow-up-test/rulebook.json"))));
  expect(namesInUse({ ...draft, rules: [] })).toContain("result.order");
  expect(JSON.parse(writeAlone(draft, draft.rules[0])).tables.result.latest).toEqual(["order"]);
});

test("a reference table is pointed at, and tried on the queue, whose altered cases are counted apart", async () => {
  const all = ["lab/clean", "lab/altered"].map(dispute);
  const tables = {
    fees: fixture("rules/tables/fee-exceeded/fees.csv"),
    paid: fixture("rules/tables/paid-before/paid.csv"),
  };
  const { allDetails, trust } = await new Workspace().evaluate(
    inputsOf(
      all.flatMap(({ files }) => files),
      [...all.map(({ manifest }) => manifest), all[0].profile],
      { tables },
    ),
  );
  const cases = [...allDetails.values()].flatMap(({ verified }) => verified ?? []);
  const clean = cases.find(({ isIntact }) => isIntact);
  const [fees, paid, ...records] = pickableIn(clean.context, trust.tables);
  expect(fees.fields.map(({ path, type }) => `${path}: ${type}`)).toEqual([
    "CPT: text",
    "Fee: number",
    "Valid from: time",
    "Valid to: time",
  ]);
  const results = records.find(({ eventType }) => eventType === "lab_result");
  expect(results.fields.at(-1)).toMatchObject({ path: "/party", samples: ["Example Lab"] });

  const accessionIn = ({ fields }) => fields.find(({ label }) => label === "Accession");
  const theirs = pick(EMPTY_DRAFT, paid, accessionIn(paid));
  const { draft, name } = pick(theirs.draft, results, accessionIn(results));
  const rule = newRule("each", {
    table: "lab_result",
    partners: "paid_row",
    isWithout: true,
    on: [[name, theirs.name]],
  });
  expect(ruleInWords(draft.tables, rule)).toBe("No lab result has a paid row with the same accession");
  const trial = (given) => finish(tryRule(cases, clean.result.id, writeAlone(draft, rule), given));
  expect(trial(trust.tables).counts).toEqual({ holds: 0, fails: 1, "not applied": 0, altered: 1 });
  expect(trial([]).here).toMatchObject({
    outcome: "not applied",
    summary: expect.stringContaining("needs the table “paid”"),
  });
});

test.each([
  ["1", "2"],
  ["1.9", "1.10"],
  ["v3", "v4"],
  ["2026-04-17", "2026-04-17.2"],
])("an edited version %s is saved as %s", (version, next) => {
  const draft = { ...EMPTY_DRAFT, version };
  const saved = new Map([[version, writeDraft(draft)]]);
  expect(versioned(draft, saved).version).toBe(version);
  const edited = versioned({ ...draft, title: "Edited" }, saved);
  expect([edited.version, JSON.parse(edited.written).version]).toEqual([next, next]);
  expect(versioned({ ...draft, title: "Again" }, saved.set(next, edited.written)).version).not.toBe(next);
});
