import { expect, test } from "vitest";
import { textOf } from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { inputsOf } from "../../../../fixtures/judge.ts";
import { finish } from "../../../base/job.ts";
import { parseJson } from "../../../json/read.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import { Workspace } from "../../../verify/workspace.ts";
import { operandsFor, withLeft, withRowTables } from "./choices.ts";
import { EMPTY_DRAFT, newCondition, newRule, UNCHOSEN } from "./draft.ts";
import { faultInDraft, faultInRule } from "./faults.ts";
import { draftOf } from "./open-draft.ts";
import { pick, unpick, withColumn } from "./pick.ts";
import { guessType, surveyOf } from "./survey.ts";
import { tryRule } from "./trial.ts";
import { codesIn } from "./wording.ts";
import { writeAlone, writeDraft } from "./write-draft.ts";

const read = (text) => readRulebook(parseJson(text), "test");
const rulebookText = (domain) => textOf(dispute(`${domain}/clean`).rulebook);
const lab = draftOf(read(rulebookText("lab")));
const purchase = draftOf(read(rulebookText("purchase")));
const column = (name) => ({ kind: "column", name });
const constant = (text) => ({ kind: "constant", text });

/** The verified cases, in the order of their names. */
async function casesOf(...names) {
  const all = names.map(dispute);
  const trust = [...all.map(({ manifest }) => manifest), ...all.map(({ profile }) => profile)];
  const { allDetails } = await new Workspace().evaluate(
    inputsOf(
      all.flatMap(({ files }) => files),
      trust,
    ),
  );
  const cases = [...allDetails.values()]
    .filter(({ result }) => result.kind === "case")
    .map(({ verified }) => verified);
  return names.map((name) => cases.find(({ result }) => result.inputs[0].includes(`${name}/`)));
}

test.each(["lab", "purchase"])("the %s rulebook is saved as it was opened", (domain) => {
  const text = rulebookText(domain);
  const draft = draftOf(read(text));
  expect(faultInDraft(draft)).toBeUndefined();
  expect(JSON.parse(writeDraft(draft))).toEqual(JSON.parse(text));
});

test("so is the rest of the format, and a number that floating point would change", () => {
  const number = { label: "N", path: "/data/a~1b", as: "number", optional: true };
  const file = {
    format: "caseverify-rulebook/1",
    id: "all",
    version: "2",
    title: "All",
    utc_offset: "-05:00",
    tables: {
      a: {
        label: "A",
        type: "a",
        columns: { "n.1": number, t: { label: "T", path: "/event/t", as: "time" } },
      },
      b: { label: "B", type: "b", columns: { n: number, s: { label: "S", path: "/data/s" } } },
      c: { label: "C", type: "c", columns: {} },
    },
    rules: [
      {
        code: "X",
        title: "X",
        each: "a",
        when: [[{ value: "2026-01-01" }, "<", "a.t"]],
        with: "b",
        require: [
          [{ plus: [{ min: "b.n" }, { minus: [{ max: "b.n" }, { count: "c" }] }] }, ">=", { value: -1 }],
          ["a.n.1", "in", { value: [1.5, "12345678901234567890.1"] }, "0.0000001"],
          ["b.s", "!=", { value: "" }],
          ["b.s", "in", { value: ["007", " a, b "] }],
        ],
      },
    ],
  };
  const draft = draftOf(read(JSON.stringify(file)));
  expect([faultInDraft(draft), JSON.parse(writeDraft(draft))]).toEqual([undefined, file]);
});

test.each([
  ["[1, 2.5]", "number"],
  ['["48.10", "7"]', "number"],
  ['[7, "8"]', "number"],
  ['["83036", "007"]', "text"],
  ['[7.9, "negative"]', "text"],
  ['["2026-08-06", "2026-08-06 09:00:00"]', "time"],
  ["[true]", "text"],
  ["[]", "text"],
])("%s is guessed to be %s", (json, type) => {
  expect(guessType(parseJson(json).items())).toBe(type);
});

test("a case's lists become tables, and its values are picked and dropped", async () => {
  const [{ context }] = await casesOf("lab/clean");
  const survey = surveyOf(context);
  const named = (wanted) => survey.find(({ label }) => label === wanted);
  const lines = named("Claim line");
  expect(lines).toMatchObject({ each: "/data/lines", rows: 5, latest: false });
  expect(named("Lab result")).toMatchObject({ rows: 6, amended: 1, latest: true });
  expect(named("Visit diagnosis").fields[0]).toMatchObject({
    path: "/item",
    samples: ["E11.9", "Z80.3"],
  });
  expect(survey.flatMap(({ fields }) => fields.map(({ path }) => path))).not.toContain("/event/event_hash");

  const amount = lines.fields.find(({ label }) => label === "Amount");
  const { draft, name } = pick(EMPTY_DRAFT, lines, amount);
  expect(JSON.parse(writeDraft(draft)).tables).toEqual({
    claim_line: {
      label: "Claim line",
      type: "insurance_claim",
      each: "/data/lines",
      columns: { amount: { path: "/item/amount", label: "Amount", as: "number" } },
    },
  });
  expect(pick(draft, lines, { ...amount, path: "/item/other" }).name).toBe("claim_line.amount_2");
  expect(unpick({ ...draft, summary: [name] }, name)).toEqual(EMPTY_DRAFT);
});

test("a ticked text or date starts as private whatever its name, and keeps the reviewer's choice", async () => {
  const [{ context }] = await casesOf("lab/clean");
  const claim = surveyOf(context).find(({ label }) => label === "Claim");
  const tick = (before, wanted) =>
    pick(
      before,
      claim,
      claim.fields.find(({ label }) => label === wanted),
    ).draft;
  const privacyIn = (draft) => read(writeDraft(draft)).tables[0].columns.map((one) => one.private);
  const ticked = ["Currency", "Time", "Total"].reduce(tick, EMPTY_DRAFT);
  expect(privacyIn(ticked)).toEqual([true, true, false]);
  const cleared = withColumn(ticked, { ...ticked.tables[0].columns[0], private: false });
  expect(privacyIn(tick(cleared, "Currency"))).toEqual([false, true, false]);
});

const claimRule = (...parts) => newRule("each", { table: "claim", require: [newCondition(...parts)] });

test.each([
  [claimRule(column("claim.total")), "A choice is still to be made."],
  [newRule("each", { table: "claim" }), "It asks for nothing yet."],
  [claimRule(column("claim.total"), "<", constant(" ")), "A value is still to be typed."],
  [claimRule(column("claim.total"), "<", constant("1,250")), "“1,250” is not a number."],
  [claimRule(column("claim.at"), "<", constant("4/5/2026")), "“4/5/2026” is not a date."],
  [
    claimRule(column("claim.total"), "=", column("claim.number")),
    "Part of it is a text where a number is needed.",
  ],
  [{ ...lab.rules[0] }, "It has the code of rule 1."],
  [{ ...lab.rules[0], code: "WRONG_ORDER" }, "takes the code WRONG_ORDER"],
])("a faulty rule is named, with its fault: %#", (rule, words) => {
  const fault = faultInDraft({ ...lab, rules: [lab.rules[0], rule] });
  expect(fault).toMatch(/^Rule 2/);
  expect(fault).toContain(words);
});

test("every operand on offer makes a valid rule", () => {
  const rule = { ...purchase.rules[0], require: [] };
  for (const under of ["when", "require"])
    for (const left of operandsFor({ tables: purchase.tables, rule, under }, undefined)) {
      if (!("name" in left)) continue;
      const conditions = [newCondition(left, "=", constant("1"))];
      expect(faultInRule(purchase, { ...rule, [under]: conditions })).toBeUndefined();
    }
});

test("a new choice clears only what no longer fits", () => {
  const [rule] = purchase.rules;
  const [condition] = rule.require;
  expect(withLeft(purchase.tables, condition, column("billed.net")).right).toEqual(condition.right);
  expect(withLeft(purchase.tables, condition, column("billed.sku"))).toMatchObject({
    operator: "=",
    right: UNCHOSEN,
  });
  expect(withRowTables(purchase.tables, rule, "billed", "ordered")).toMatchObject({
    on: [["billed.sku", "ordered.sku"]],
    require: [{ left: condition.left, right: { name: "" } }],
  });
});

test("a rule without a code gets one that no other has", () => {
  const rules = [purchase.rules[0], purchase.rules[0], purchase.rules[4]].map((rule) => ({
    ...rule,
    code: "",
  }));
  expect(codesIn({ ...purchase, rules })).toEqual([
    "INVOICE_LINE_QUANTITY_TOO_HIGH",
    "INVOICE_LINE_QUANTITY_TOO_HIGH_2",
    "DIFFERENT_ACCOUNT",
  ]);
});

const reopened = (draft) => draftOf(read(writeDraft(draft)));
const headings = (draft) => JSON.parse(writeDraft(draft)).rules.map(({ code, title }) => [code, title]);
const asking = (draft, ...require) => ({
  ...draft,
  rules: draft.rules.map((rule) => ({ ...rule, require })),
});
const total = (operator, text) => [column("claim.total"), operator, constant(text)];

test.each([
  ["as it was made", lab.tables, "100"],
  ["with a number that is saved in another spelling", lab.tables, " 100.50"],
  ["over tables without labels", lab.tables.map((table) => ({ ...table, label: "" })), "100"],
])("the title and code of a saved rule follow an edit: %s", (_, tables, limit) => {
  const draft = reopened({ ...lab, tables, rules: [claimRule(...total("<=", limit))] });
  expect(headings(asking(draft, newCondition(...total(">=", "5"))))).toEqual([
    ["CLAIM_TOTAL_TOO_LOW", "In every claim, the total is at least 5"],
  ]);
});

test("a title and a code that were typed stay", () => {
  const rule = { ...claimRule(...total("<=", "100")), code: "LIMIT", title: "Within the limit" };
  const draft = reopened({ ...lab, rules: [rule] });
  expect(headings(asking(draft, newCondition(...total(">=", "5"))))).toEqual([["LIMIT", "Within the limit"]]);
});

test("a saved code keeps its number while it fits its rule", () => {
  const [first, second] = ["1", "2"].map((limit) => claimRule(...total("<=", limit)));
  const draft = reopened({ ...lab, rules: [first, second] });
  expect(codesIn({ ...draft, rules: [draft.rules[1]] })).toEqual(["CLAIM_TOTAL_TOO_HIGH_2"]);
  expect(codesIn({ ...draft, rules: [first, draft.rules[0]] })).toEqual([
    "CLAIM_TOTAL_TOO_HIGH_2",
    "CLAIM_TOTAL_TOO_HIGH",
  ]);
});

test("a trial tells how a rule fares here and in the queue", async () => {
  const cases = await casesOf(
    "lab/clean",
    "lab/other-member",
    "lab/billed-again",
    "lab/altered",
    "purchase/clean",
  );
  const tried = (index, here) =>
    finish(tryRule(cases, cases[here].result.id, writeAlone(lab, lab.rules.at(index))));
  expect(tried(0, 0)).toMatchObject({
    here: { outcome: "holds" },
    counts: { holds: 2, fails: 1, "not applied": 1, altered: 1 },
    failing: [{ id: cases[1].result.id }],
  });
  expect(tried(0, 1).here.messages[0]).toMatch(/“M-\d+”/);
  expect(tried(-1, 0)).toMatchObject({ here: { outcome: "fails" }, failing: [{ id: cases[2].result.id }] });
});
