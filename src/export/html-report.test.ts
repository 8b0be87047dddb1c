import { expect, test } from "vitest";
import { jsonFile, parseKeepingFloats, textOf } from "../../fixtures/cases.ts";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { HOSTILE, hostileBundle } from "../../fixtures/hostile.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { writeReport } from "../index.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { appended } from "../verify/saved-review/review-entries.ts";
import { Workspace } from "../verify/workspace.ts";
import { fieldList } from "./field-list.ts";
import { htmlReport } from "./html-report.ts";
import { fieldGroupsOf } from "./values/fields.ts";

const MEMBER = /M-\d{7}/;
const DIGEST = /[\da-f]{64}/;

/** The words of a report, with a bar between table cells. */
const wordsOf = (html) =>
  html
    .slice(html.indexOf("<main>"))
    .replace(/<\/t[dh]>/g, " | ")
    .replace(/<\/?b>/g, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");

const editedFile = (file, edit) => {
  const json = parseKeepingFloats(file);
  edit(json);
  return jsonFile(file.name, json);
};

function inputs(name, { rulebook: editRulebook, bundle: editBundle } = {}) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return [
    files.map((file) => (editBundle && file.name.endsWith(".json") ? editedFile(file, editBundle) : file)),
    { files: [manifest, profile, editRulebook ? editedFile(rulebook, editRulebook) : rulebook] },
  ];
}

async function evaluated(evidence, { files }) {
  const { report, allDetails } = await new Workspace().evaluate(inputsOf(evidence, files));
  const all = [...allDetails.values()];
  return { all, html: (options) => htmlReport(report, all, { reviewer: NO_REVIEWER, ...options }) };
}

function expectInOrder(text, phrases) {
  let rest = text;
  for (const phrase of phrases) {
    expect(rest).toContain(phrase);
    rest = rest.slice(rest.indexOf(phrase) + phrase.length);
  }
}

test("a panel reads the case, the reason and the conclusion first, and hashes and the audit only in the annex", async () => {
  const { all, html } = await evaluated(...inputs("lab/denied"));
  const disposition = { kind: "disposition", decision: "REJECTED", replaces: [] };
  const [ana, ben] = [
    { author: "Reviewer A", date: "2026-07-20" },
    { author: "Reviewer B", date: "2026-07-21" },
  ];
  let history = appended([], ana, { ...disposition, disposition: "escalate", act: "decide" });
  for (const [byline, content] of [
    [ana, { ...disposition, disposition: "decline", act: "decide", replaces: [history[0].id] }],
    [ben, { ...disposition, disposition: "accept", act: "dissent" }],
    [
      ben,
      {
        kind: "note",
        text: "Appeal won.",
        replaces: [],
        about: { kind: "element", key: "claim", label: "Claim" },
      },
    ],
  ])
    history = appended(history, byline, content);
  const reviewer = { ...NO_REVIEWER, results: { [all[0].result.id]: history } };
  const [body, annex] = wordsOf(html({ reviewer })).split("Annex: hashes");
  expectInOrder(body, [
    "Total | 2,431.55",
    "Example Review | Prior authorization",
    "REJECTED",
    "Prior authorization (auth-decision) | Example Review | Decision DENIED",
    "conclusion: Reviewers disagree",
    "Reviewer A, 2026-07-20 | Decided: Decline the claim",
    "Reviewer B, 2026-07-21 | Dissented: Accept the claim",
    "not signed",
    "How the records rest on one another",
    "19:20–21:40 Lab order ×5",
    "2026-07-03 | 12:35 Clinical note",
    "Decided: Escalate (no longer stands)",
    "Reviewer B, 2026-07-21 | Note on Claim Appeal won.",
  ]);
  expect(body).not.toMatch(DIGEST);
  expectInOrder(annex, [all[0].result.computed_root, "Advisory"]);
  expect(body + annex).not.toContain("NO FAULT OBSERVED");
  expect(wordsOf(html({ annex: false }))).not.toMatch(/[\da-f]{64}|Annex:/);
});

test("showing an invoice shows neither a diagnosis nor the member, and a private field needs its own name", async () => {
  const { all, html } = await evaluated(...inputs("lab/denied"));
  expect(html()).not.toContain("INV-9");
  const invoice = wordsOf(html({ show: ["invoice"] }));
  expectInOrder(invoice, ["1 field not shown", "INV-9", "5 | 81162 | 2180.0"]);
  expect(invoice).not.toMatch(/E11\.9|M-\d{7}/);
  expect(wordsOf(html({ show: ["invoice/member_id"] })).match(/M-\d{7}/g)).toHaveLength(1);
  expect(html({ show: ["human_initiation/diagnosis"] })).toContain("E11.9, Z80.3");
  expect(fieldList(all)).toMatch(/invoice\/lines\/amount +48.1, 67.2, 82.25\n/);
  expect(fieldList(all)).not.toMatch(MEMBER);
  await expect(writeReport(...inputs("lab/denied"), { show: ["invoice/totl"] })).rejects.toThrow(
    /no field “invoice\/totl”.*invoice\/total/,
  );
});

test("with every type chosen, no report of any dispute holds a private value, even from a record that no table reads", async () => {
  const names = Object.keys(disputes).filter((name) => name.startsWith("lab/") && name !== "lab/altered");
  const cases = names.map(dispute);
  const evidence = cases.flatMap(({ files }, index) =>
    files.map((file) => ({ ...file, name: `${index}/${file.name}` })),
  );
  const trust = { files: [cases[0].profile, cases[0].rulebook, ...cases.map(({ manifest }) => manifest)] };
  const show = fieldGroupsOf((await evaluated(...inputs("lab/clean"))).all).map(({ name }) => name);
  const { html, letters } = await writeReport(evidence, trust, { show });
  expect(html).toContain("genetic testing");
  expect(letters.length).toBeGreaterThan(10);
  expect(html + JSON.stringify(letters)).not.toMatch(/M-\d{7}|negative/);
});

test("a finding's private values are shown only when both were chosen", async () => {
  const { html } = await evaluated(...inputs("lab/other-member"));
  const reason = (show) => wordsOf(html({ show })).split("conclusion")[0];
  expect(reason(["lab_result/member_id"])).not.toMatch(MEMBER);
  expect(reason(["lab_result/member_id", "human_initiation/member_id"])).toMatch(/is “M-\d{7}”, but/);
});

test("an event's own fields can be private too", async () => {
  const rulebook = ({ tables }) => {
    tables.auth.columns.who = { path: "/event/organization", private: true };
    tables.auth.columns.when = { path: "/event/timestamp", private: true };
    tables.invoice.columns.agent = { path: "/event/actor", private: true };
    for (const type of ["info_request", "peer_review"])
      tables[type] = { type, columns: { who: { path: "/event/organization", private: true } } };
  };
  const { html, letters } = await writeReport(...inputs("lab/denied", { rulebook }));
  expect(html + JSON.stringify(letters)).not.toMatch(/Example Review|10:50|4 Jul|BillingAgent/);
});

test("a second submission is compared with the first, and shows no value that was not chosen", async () => {
  const [original, trust] = inputs("lab/clean");
  const [changed] = inputs("lab/altered", {
    bundle: ({ events }) =>
      Object.assign(events[0].payload, { member_id: "M-7654321", diagnosis: ["C50.9", "Z80.3"] }),
  });
  const { html } = await evaluated([...original, ...changed], trust);
  const comparison = (options) => wordsOf(html(options)).split("Comparison with another submission")[1];
  expectInOrder(comparison(), ["It matches the trusted root", "Diagnosis 1 | (not shown) | (not shown)"]);
  expect(comparison()).toContain("Member | (private) | (private)");
  expect(comparison()).toContain("Invoice (invoice) | Total | 2431.55 |");
  expectInOrder(wordsOf(html()), ["Diagnosis 1: (not shown) in this one", "conclusion", "Comparison with"]);
  expect(html()).not.toMatch(/M-\d{7}|C50\.9/);
  expect(comparison({ show: ["human_initiation/diagnosis"] })).toContain('"E11.9" | "C50.9"');
});

test.each([
  [
    "lab/denied",
    ["Example Insurer", "Example Review"],
    "We cannot reconcile this with another party's prior authorization",
  ],
  ["lab/no-result", ["Example Lab"], "Please send the lab result for this"],
  ["lab/other-test-billed", ["Example Clinic", "Example Lab", "Example Review"], "Please send the lab order"],
  ["lab/document-absent", ["Example Lab"], "“invoice.pdf”"],
  ["lab/altered", ["Example Lab"], "invoice"],
])("the letters on %s go to %j", async (name, addressees, words) => {
  const { letters } = await writeReport(...inputs(name));
  expect(letters.map(({ to }) => to)).toEqual(addressees);
  expect(letters[0].text).toContain(words);
});

test("a sound case needs no letter, and an altered record's organization is not asked or believed", async () => {
  expect((await writeReport(...inputs("lab/clean"))).letters).toEqual([]);
  const bundle = ({ events }) => Object.assign(events.at(-1), { organization: "Framed" });
  const { html, letters } = await writeReport(...inputs("lab/clean", { bundle }));
  expect(letters.map(({ to }) => to)).toEqual(["Whoever sent the evidence"]);
  expect(JSON.stringify(letters)).not.toContain("Framed");
  expect(wordsOf(html)).toContain("Framed | Claim No record that is known to be unchanged names it.");
});

test("text from evidence and rulebooks stays text in reports and letters", async () => {
  const rulebook = (book) => {
    book.title = HOSTILE;
    for (const rule of book.rules) Object.assign(rule, { title: HOSTILE, ask: HOSTILE });
    for (const table of Object.values(book.tables))
      for (const labelled of [table, ...Object.values(table.columns)]) labelled.label = HOSTILE;
  };
  const second = { ...hostileBundle(), name: "second.json" };
  second.bytes = new TextEncoder().encode(textOf(second).replace("LabAgent", "<b>"));
  for (const [evidence, trust] of [inputs("lab/denied", { rulebook }), [[hostileBundle(), second], {}]]) {
    const { html, letters } = await writeReport(evidence, trust, { withPayloads: true });
    const texts = letters.map(({ text }) => text).join("\n");
    expect(html).toContain("&#60;img src=x");
    expect(html).not.toMatch(/<img|<script/);
    expect(texts).toContain("<img src=x");
    for (const hidden of ["\x1b", "\x9b", "\u202e", "\r", "\n=2+2"])
      expect(html + texts).not.toContain(hidden);
  }
});
