import { unzipSync } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { renamed } from "../../fixtures/archives.ts";
import { jsonFile, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { HOSTILE, hostileBundle } from "../../fixtures/hostile.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { keysWith } from "../review/queue/columns.ts";
import { queueOf } from "../review/queue/queue.ts";
import { withDisposition, withNote } from "../review/record.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "../verify/workspace.ts";
import { textIn } from "./html.ts";
import { queueCsv } from "./queue-csv.ts";
import { queueSummary } from "./queue-summary.ts";
import { conclusionSections } from "./sections/conclusion.ts";
import { fewBars } from "./summary-chart.ts";

const NAMES = ["lab/last-valid-day", "lab/denied", "lab/other-member", "lab/altered", "purchase/clean"];
const cases = NAMES.map(dispute);
const manifests = cases.map(({ manifest }) => JSON.parse(textOf(manifest)));
const [CLEAN, DENIED, OTHER_MEMBER, ALTERED, PURCHASE] = manifests.map(({ case_id }) => case_id);

/** The purchase has no rulebook, and the list names one case more than there are bundles. */
async function opened({
  heading = "Patient",
  cell = "Pat Doe",
  rulebook = cases[0].rulebook,
  more = [],
} = {}) {
  const amounts = ["100.10 USD", "200.20 USD", "0.05 EUR", "pending", "400 USD", "1,000.00 EUR"];
  const rows = [...manifests, { case_id: "absent", case_merkle_root: "a1".repeat(32) }].map(
    ({ case_id, case_merkle_root, profile_id }, index) => [
      case_id,
      case_merkle_root,
      profile_id,
      amounts[index],
      cell,
      "",
    ],
  );
  const list = textFile(
    "roots.csv",
    Papa.unparse([["Case", "Root", "Profile", "Amount", heading, "Unused"], ...rows]),
  );
  const files = cases.flatMap(({ files }, index) =>
    files.map((file) => renamed(`${index}/${file.name}`, file)),
  );
  const evaluation = await new Workspace().evaluate(
    inputsOf([...files, ...more], [list, cases[0].profile, cases[4].profile, rulebook]),
  );
  const { report, allDetails, trust } = evaluation;
  const all = [...allDetails.values()];
  const queue = queueOf(report, all, trust.roots);
  return {
    evaluation,
    queue,
    entry: (subject) => queue.entries.find((entry) => entry.subject === subject),
    key: (label) => queue.columns.find((column) => column.label === label).key,
    csv: (chosen) => queueCsv(report, all, NO_REVIEWER, trust.roots, chosen),
    summary: (choice, reviewer = NO_REVIEWER) => queueSummary(report, all, reviewer, trust.roots, choice),
  };
}

const { evaluation, queue, entry, key, csv, summary } = await opened();
const rowsIn = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const wordsOf = (page) => page.replace(/<style>.*?<\/style>|<[^>]*>/gs, " ").replace(/\s+/g, " ");

test("the queue has plain causes and only the columns that hold something", () => {
  expect(queue.columns.map(({ label }) => label)).toEqual([
    "Claim",
    "Member",
    "Total",
    "Currency",
    "Provider",
    "Amount",
    "Patient",
  ]);
  expect(entry(CLEAN).causes).toEqual([]);
  expect(entry(DENIED).causes).toEqual(["Breaks the rule “Genetic tests were authorized, within the limit”"]);
  expect(Object.keys(entry(ALTERED).values)).toEqual([key("Amount"), key("Patient")]);
  expect(entry("absent")).toMatchObject({
    outcome: "NO BUNDLE",
    values: { [key("Amount")]: "1,000.00 EUR" },
  });
});

test("a case that no rulebook applies to is seen to have had no values compared", () => {
  const compared = Object.fromEntries(rowsIn(csv()).map((row) => [row.subject, row.values_compared]));
  expect(compared).toMatchObject({ [CLEAN]: "yes", [DENIED]: "yes", [ALTERED]: "no", [PURCHASE]: "no" });
  expect(wordsOf(summary())).toContain(
    `no values were compared: 1 ${PURCHASE} ✓ SUPPORTED values not compared`,
  );
});

test.each([
  ["Member", /M-\d{7}/],
  ["Patient", /Pat Doe/],
])("the column %s is in a summary or a CSV only when it is chosen", (label, value) => {
  const others = queue.columns.filter((column) => column.label !== label).map((column) => column.key);
  const withOthers = {
    groupBy: key("Provider"),
    amount: key("Total"),
    currency: key("Currency"),
    columns: others,
  };
  for (const text of [csv(), csv(others), summary(), summary(withOthers)]) expect(text).not.toMatch(value);
  const chosen = key(label);
  for (const text of [csv([chosen]), summary({ groupBy: chosen }), summary({ columns: [chosen] })])
    expect(text).toMatch(value);
});

test("a column is chosen by its name, and an unknown name is an error", () => {
  const rows = rowsIn(csv(keysWith(["Amount"], queue.columns)));
  expect(rows.find(({ subject }) => subject === DENIED)).toMatchObject({
    "list: Amount": "200.20 USD",
    "rulebook: claim.currency": "USD",
  });
  expect(rows.at(-1)).toMatchObject({ cause: "Listed, but no bundle", "list: Amount": "1,000.00 EUR" });
  expect(() => keysWith(["Due"], queue.columns)).toThrow("no column “Due”. It has “claim.number”");
});

test("the summary adds up each currency apart, and says what it leaves out", () => {
  const words = wordsOf(summary({ amount: key("Amount") }));
  expect(words).toContain("Sum of “Amount” 1,000.05 EUR 700.30 USD");
  expect(words).toContain(
    "By decision Cases EUR USD REJECTED * 3 0.05 200.20 SUPPORTED 2 – 500.10 NO BUNDLE 1 1,000.00 –",
  );
  expect(words).toContain("The sums leave out 1 case");
});

test("a case that was submitted twice is in one bar, as the submission that is most in doubt", async () => {
  const bundle = cases[0].files.find(({ name }) => name.endsWith(".json"));
  const swapped = [textFile("again/bundle.json", textOf(bundle).replace("Example Lab", "Another Lab"))];
  const twice = await opened({ more: swapped });
  expect(twice.queue.entries.filter(({ subject }) => subject === CLEAN)).toHaveLength(2);
  const words = wordsOf(twice.summary());
  expect(words).toContain("In the queue 6");
  expect(words).toContain("By decision Cases REJECTED 4 NO BUNDLE 1 SUPPORTED 1");
  expect(words).toContain("The evidence is not as it was sealed 2");
});

test("altered evidence is never folded into the others, however few its cases", () => {
  const bar = (label, length) => ({ label, entries: Array.from({ length }, () => ({})) });
  const bars = [
    ...Array.from({ length: 9 }, (_, index) => bar(`cause ${index}`, 20 - index)),
    { ...bar("altered", 1), isAlwaysShown: true },
  ];
  expect(
    fewBars(bars, undefined)
      .map(({ label }) => label)
      .slice(-2),
  ).toEqual(["altered", "3 others"]);
});

test("a dissent's note on a finding is in the CSV and in the conclusion", () => {
  const { id, outcome: decision } = entry(DENIED);
  const [ann, bo] = ["Ann", "Bo"].map((author) => ({ author, date: "2026-10-01" }));
  const declined = withDisposition(NO_REVIEWER, id, ann, { disposition: "decline", decision });
  const about = { kind: "finding", code: "NOT_AUTHORIZED", message: "The authorization was denied." };
  const reviewer = withDisposition(withNote(declined, id, bo, "It was granted on appeal", about), id, bo, {
    disposition: "accept",
    decision,
  });
  const rows = rowsIn(queueCsv(evaluation.report, [...evaluation.allDetails.values()], reviewer));
  expect(rows.find(({ subject }) => subject === DENIED).notes).toContain("It was granted on appeal");
  expect(textIn(conclusionSections(reviewer, id, decision).conclusion)).toContain("It was granted on appeal");
});

test("a case needs attention until a disposition settles it", () => {
  const reviewer = [
    [DENIED, "Ann", "decline"],
    [OTHER_MEMBER, "Ann", "decline"],
    [OTHER_MEMBER, "Bo", "accept"],
    [ALTERED, "Ann", "accept"],
  ].reduce((before, [subject, author, disposition]) => {
    const { id, outcome } = entry(subject);
    return withDisposition(before, id, { author, date: "2026-10-01" }, { disposition, decision: outcome });
  }, NO_REVIEWER);
  const words = wordsOf(summary({}, reviewer));
  expect(words).toContain("With a disposition 2 of 5 Need attention 4");
  expect(words).toContain(`Reviewers disagree: 1 ${OTHER_MEMBER}`);
  expect(words).toContain(`Accepted, although the evidence is in doubt: 1 ${ALTERED}`);
  for (const settled of [CLEAN, DENIED]) expect(words).not.toContain(settled);
});

test("a saved review keeps only the chosen columns of the list, and reopens with the same queue", async () => {
  const reopened = async (bytes, adopted = { "review:evidence:0": "own-records" }) =>
    await new Workspace().evaluate({
      ...inputsOf({ name: "review.zip", bytes }, [cases[0].profile]),
      adopted,
    });
  const queueIn = ({ report, allDetails, trust }) => queueOf(report, [...allDetails.values()], trust.roots);
  const indexOf = (bytes) => textOf({ bytes: unzipSync(bytes)["review.json"] });
  const whole = await savedReview(evaluation, NO_REVIEWER, { listHeadings: ["Amount", "Patient"] });
  expect(queueIn(await reopened(whole))).toEqual(queue);
  const amounts = indexOf(await savedReview(evaluation, NO_REVIEWER, { listHeadings: ["Amount"] }));
  expect(amounts).toContain("200.20 USD");
  expect(amounts).not.toContain("Pat Doe");
  const stillOffered = await reopened(whole, {});
  expect(indexOf(await savedReview(stillOffered, NO_REVIEWER))).toContain("Pat Doe");
  expect(indexOf(await savedReview(stillOffered, NO_REVIEWER, { onlyCase: entry(DENIED).id }))).not.toContain(
    "Pat Doe",
  );
});

test("text from evidence, a rulebook and a spreadsheet stays text", async () => {
  const rules = JSON.parse(textOf(cases[0].rulebook));
  rules.title = HOSTILE;
  rules.tables.claim.columns.total.label = HOSTILE;
  for (const rule of rules.rules) rule.title = HOSTILE;
  const hostile = await opened({
    heading: "=1;=2<img src=h>",
    cell: HOSTILE,
    rulebook: jsonFile("rulebook.json", rules),
    more: [hostileBundle()],
  });
  const keys = hostile.queue.columns.map((column) => column.key);
  const page = hostile.summary({
    groupBy: keys.at(-1),
    amount: keys[2],
    currency: keys.at(-1),
    columns: keys,
  });
  for (const source of ["img src=h", "img src=x"]) expect(page).toContain(`&#60;${source}`);
  for (const markup of ["<img", "<script", "\u202e", "\x1b"]) expect(page).not.toContain(markup);
  const cells = Papa.parse(hostile.csv(keys)).data.flat();
  expect(cells.filter((cell) => cell.includes("calc")).length).toBeGreaterThan(5);
  expect(cells.filter((cell) => /(^|[,;])[=+@]\D|(^|[,;])=/.test(cell))).toEqual([]);
});
