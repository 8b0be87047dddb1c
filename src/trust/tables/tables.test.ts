import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fixture, jsonFile, textFile, textOf } from "../../../fixtures/cases.ts";
import { filesAt } from "../../../fixtures/folders.ts";
import { findingsOf, inputsOf } from "../../../fixtures/judge.ts";
import { labCase, labProfile, labRulebook } from "../../../fixtures/lab-cases.ts";
import { eventsOf, plainProfile, rulebookFile, sealedCase } from "../../../fixtures/rule-cases.ts";
import { workbookFile } from "../../../fixtures/workbooks.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { htmlReport } from "../../export/html-report.ts";
import { queueCsv } from "../../export/queue-csv.ts";
import { reopenedReviews } from "../../review/reopened.ts";
import { NO_REVIEWER } from "../../review/reviewer.ts";
import { savedReview } from "../../review/save.ts";
import { Workspace } from "../../verify/workspace.ts";

const evaluate = (evidence, files = [], tables = {}, adopted = {}) =>
  new Workspace().evaluate({ ...inputsOf(evidence, files, { tables }), adopted });
const errorsOf = ({ report }) => report.errors.map(({ input, message }) => `${input}: ${message}`);
const casesOf = ({ report }) => report.results.filter(({ kind }) => kind === "case");

const { bundle, manifest } = await sealedCase(eventsOf({ a: [{ s: "x" }] }));

describe("cells", () => {
  /** The values under the heading V, or the first error. */
  async function read(file, column = {}, members = {}) {
    const rulebook = rulebookFile({
      format: "caseverify-rulebook/2",
      tables: {
        a: { type: "a", columns: {} },
        ours: { reference: "ours", columns: { v: { heading: "V", ...column } } },
      },
      rules: [{ code: "R", title: "R", each: "a", with: "ours", where: [["ours.v", "=", "ours.v"]] }],
      ...members,
    });
    const ours = typeof file === "string" ? textFile("ours.csv", file) : file;
    const evaluation = await evaluate([bundle], [manifest, plainProfile, rulebook], { ours });
    const [reference] = evaluation.trust.references.values();
    expect(casesOf(evaluation)).toHaveLength(reference ? 1 : 0);
    return reference?.rows.map(({ values }) => values[0]?.text) ?? errorsOf(evaluation)[0];
  }
  const column = (...cells) => ["K;V", ...cells.map((cell) => `k;${cell}`)].join("\n");

  test.each([
    ["number", ["1.980,00 €", "1.234", "(12,5)"], ["1980.00", "1234", "-12.5"]],
    ["number", ["$1,980.00", "1,234", "USD 1\u00a0000", "1E-7"], ["1980.00", "1234", "1000", "1E-7"]],
    ["number", ["kr. 99.50", "kr.100", "kr.7.125", "0.49 kr."], ["99.50", "100", "7.125", "0.49"]],
    ["time", ["2026-12-31 1:05 PM UTC", "2026-12-31 13:05 PM UTC"], Array(2).fill("2026-12-31T13:05Z")],
    ["time", ["01.02.2026", "2026/02/01", "1 Feb 2026", "February 1, 2026"], Array(4).fill("2026-02-01")],
    ["time", ["01/02/2026", "31/12/2026"], ["2026-02-01", "2026-12-31"]],
    ["time", ["1/2/2026", "12/31/2026"], ["2026-01-02", "2026-12-31"]],
    ["time", ["2026-06-30 00:00:00", "2026-07-01"], ["2026-06-30", "2026-07-01"]],
    ["time", ["12/31/2026 12:05 AM UTC"], ["2026-12-31T00:05Z"]],
    ["text", ["00123", '="007"', "Total Care Ltd"], ["00123", "007", "Total Care Ltd"]],
  ])("%s: %j", async (as, cells, values) => {
    expect(await read(column(...cells), { as })).toEqual(values);
  });

  test.each([
    ["number", ["5", "1.234"], "Row 3, under “V”: “1.234” could be 1.234 or 1234"],
    ["number", ["1,5", "2.5", "1,234"], "Row 4, under “V”: “1,234” could be"],
    ["time", ["2026-12-31 15:00 AM UTC"], "Row 2, under “V”: “2026-12-31 15:00 AM UTC” is not a date"],
    ["time", ["2026-12-31 25:00 PM UTC"], "Row 2, under “V”: “2026-12-31 25:00 PM UTC” is not a date"],
    ["number", ["n/a"], "Row 2, under “V”: “n/a” is not a number"],
    ["number", ["5", ""], "Row 3 has nothing under “V”"],
    ["time", ["01/02/2026"], "could be 2026-02-01 or 2026-01-02"],
    ["time", ["01/02/26"], "is not a date with a year of four digits"],
    ["time", ["30.02.2026"], "is not a date"],
    ["time", ["2026-02-01 09:30"], "is a time without an offset"],
    ["text", ["1.23457E+15"], "looks like a code that Excel has changed"],
    ["text", ['"open', "next"], "Row 2 has a quotation mark that is not closed"],
    ["text", ["a", "b;c"], "Row 3 has more cells than there are headings"],
  ])("%s: %j is refused", async (as, cells, message) => {
    const error = await read(column(...cells), { as });
    expect(error).toContain("ours.csv: ");
    expect(error).toContain(message);
  });

  test("titles, repeated headings, empty rows and a total are passed over", async () => {
    const text =
      "Fees, second half\nPrinted:\t2026-07-01\n\nK\t v \nk\t1,5\n\nK\tv\nTotal Care\t2\nTotal\t3,5\n";
    expect(await read(text, { as: "number" })).toEqual(["1.5", "2"]);
  });

  test("a blank is a default, or takes no part", async () => {
    expect(await read(column("5", ""), { as: "number", default: 0 })).toEqual(["5", "0"]);
    expect(await read(column("5", ""), { as: "number", optional: true })).toEqual(["5", undefined]);
  });

  test("a heading must be there, and once", async () => {
    expect(await read("K,W\nk,1")).toContain("lacks the heading “V”. Row 1 has “K” and “W”");
    expect(await read("V,v\n1,2")).toContain("has the heading “V” twice");
    expect(await read("")).toContain("The table is empty");
    expect(await read("K,V")).toEqual([]);
  });

  test("a workbook's sheets are one list, and its numbers and dates are its own", async () => {
    const book = (...cells) =>
      workbookFile("ours.xlsx", {
        About: [["Ours"]],
        Q1: [["V"], [cells[0]]],
        Q2: [["Title"], ["V"], [cells[1]]],
      });
    expect(await read(await book(1.234, 5), { as: "number" })).toEqual(["1.234", "5"]);
    const dated = await book(new Date("2026-02-01"), "01.03.2026");
    expect(await read(dated, { as: "time" })).toEqual(["2026-02-01", "2026-03-01"]);
    expect(await read(dated)).toContain("Sheet “Q1”. Row 2, under “V”: “2026-02-01” looks like a code");
  });
});

describe("the lab claim", () => {
  const evidence = filesAt("rules", "sound/delivery");
  const trust = ["sound/manifest.json", "profile.json", "tables/rulebook.json"].map((name) =>
    fixture(`rules/${name}`),
  );
  const tablesIn = (folder) => ({
    fees: fixture(`rules/tables/${folder}/fees.csv`),
    paid: fixture(`rules/tables/${folder}/paid.csv`),
  });
  const OWN = { "review:evidence:0": "own-records" };
  const saved = async (evaluation, options) => ({
    name: "review.zip",
    bytes: await savedReview(evaluation, NO_REVIEWER, options),
  });

  test("a finding cites the row, and the report each table's digest", async () => {
    const tables = tablesIn("paid-before");
    const { report, allDetails } = await evaluate(evidence, trust, tables);
    const [finding] = findingsOf(report.results[0]);
    expect(finding.message).toBe(
      "The lab result has the accession “ACC-1-3”, and so has row 3 of paid.csv (paid earlier), with the claim “CLM-911”.",
    );
    expect(finding.values.at(-1)).toMatchObject({ value: "CLM-911", input: tables.paid.name, row: 3 });
    const sha256 = sha256Hex(tables.paid.bytes);
    expect(report.results[0].rulebooks[0].tables[1]).toEqual({
      name: "paid",
      sha256,
      source: tables.paid.name,
    });
    expect(report.trust).toContainEqual(expect.objectContaining({ kind: "table", value: sha256 }));
    expect(htmlReport(report, [...allDetails.values()], { reviewer: NO_REVIEWER })).toContain(sha256);
    const exceeded = await evaluate(evidence, trust, tablesIn("fee-exceeded"));
    expect(findingsOf(exceeded.report.results[0])[0].message).toContain(
      "the fee in row 8 of fees.csv, which is 1,980.00",
    );
  });

  test("without a table, or with one that cannot be read, no case is judged", async () => {
    const { fees } = tablesIn("fees-met");
    for (const tables of [{ fees }, { fees, paid: jsonFile("paid.json", { rows: [] }) }]) {
      const evaluation = await evaluate(evidence, trust, tables);
      expect(casesOf(evaluation)).toEqual([]);
      expect(errorsOf(evaluation).join()).toContain("needs the table “paid”");
    }
  });

  test.each(["83036.0", "083036", '"83,036"', "83 036"])(
    "the code %s is neither taken for 83036 nor for another",
    async (code) => {
      const { fees, paid } = tablesIn("fees-met");
      const changed = textFile("fees.csv", textOf(fees).replaceAll("83036", code));
      const evaluation = await evaluate(evidence, trust, { fees: changed, paid });
      expect([casesOf(evaluation), errorsOf(evaluation)[0]]).toEqual([
        [],
        expect.stringContaining("row 2 of fees.csv differs from the event “claim” only in how"),
      ]);
    },
  );

  test("a table with only its headings is used, and a note says so", async () => {
    const tables = { ...tablesIn("fees-met"), paid: textFile("paid.csv", "Claim,Accession") };
    const { report } = await evaluate(evidence, trust, tables);
    expect(report.results[0].decision).toBe("SUPPORTED");
    expect(report.notes).toContainEqual(
      expect.objectContaining({ input: "paid.csv", message: expect.stringContaining("has no row") }),
    );
  });

  test("one column of dates shows the order of another", async () => {
    const { fees, paid } = tablesIn("fees-met");
    const american = textFile("fees.csv", textOf(fees).replace(/(\d{4})-(\d\d)-(\d\d)/g, "$2/$3/$1"));
    expect(casesOf(await evaluate(evidence, trust, { fees: american, paid }))[0].decision).toBe("SUPPORTED");
  });

  test("a table that comes with the evidence is not used", async () => {
    const { fees, paid } = tablesIn("fees-met");
    expect(casesOf(await evaluate([...evidence, paid], trust, { fees }))).toEqual([]);
  });

  test.each(["fees-met", "fee-exceeded", "paid-before"])(
    "%s: both kinds of review replay the same",
    async (folder) => {
      const evaluation = await evaluate(evidence, trust, tablesIn(folder));
      const [result] = casesOf(evaluation);
      for (const onlyCase of [undefined, result.id]) {
        const review = await saved(evaluation, { onlyCase });
        const again = await evaluate([review], [], {}, OWN);
        expect([errorsOf(again), reopenedReviews(again)[0].differences]).toEqual([[], []]);
        expect(findingsOf(casesOf(again)[0])).toEqual(findingsOf(result));
        expect(casesOf(again)[0].rulebooks).toEqual(result.rulebooks);
        const text = textOf({ bytes: unzipSync(review.bytes)["review.json"] });
        expect(JSON.parse(text).format).toBe("caseverify-review/3");
        expect(text.includes("CLM-907")).toBe(onlyCase === undefined);
        if (onlyCase) expect(text).not.toContain("43.10");
      }
    },
  );

  test("the rows that one case kept decide no other case, and no other rulebook", async () => {
    const tables = tablesIn("fees-met");
    const evaluation = await evaluate(evidence, trust, tables);
    const review = await saved(evaluation, { onlyCase: casesOf(evaluation)[0].id });
    const other = await labCase(907);
    const beside = await evaluate([review, ...other.files], [other.manifest], {}, OWN);
    expect(casesOf(beside).map(({ subject }) => subject)).toEqual(["LAB-2026-0001"]);
    expect(errorsOf(beside)[0]).toContain("kept only some rows of the table “fees”");
    expect(casesOf(await evaluate([review, ...other.files], [other.manifest], tables, OWN))).toHaveLength(2);

    const book = JSON.parse(textOf(trust[2]));
    const second = { ...book, id: "second", rules: [{ ...book.rules.at(-1), code: "PAID_AGAIN" }] };
    const edited = await evaluate([review], [jsonFile("second.json", second)], {}, OWN);
    expect([casesOf(edited), errorsOf(edited)[0]]).toEqual([
      [],
      expect.stringContaining("Add the whole table"),
    ]);
  });

  test("two files under one name are refused", async () => {
    const review = await saved(await evaluate(evidence, trust, tablesIn("fees-met")));
    const both = await evaluate([review], [], { paid: tablesIn("paid-before").paid }, OWN);
    expect([casesOf(both), errorsOf(both)[0]]).toEqual([
      [],
      expect.stringContaining("There are 2 versions of the table “paid”"),
    ]);
  });
});

test("the queue's CSV is next quarter's table of paid claims, with every value of a case", async () => {
  const book = JSON.parse(textOf(labRulebook));
  book.summary.push("result.accession");
  const [first, second, third] = await Promise.all([1, 2, 3].map((number) => labCase(number)));
  const queue = (cases, rulebook, tables) =>
    evaluate(
      cases.flatMap(({ files }) => files),
      [...cases.map(({ manifest }) => manifest), labProfile, jsonFile("rules.json", rulebook)],
      tables,
    );
  const { report, allDetails } = await queue([first, second], book);
  const paid = textFile("queue.csv", queueCsv(report, [...allDetails.values()], NO_REVIEWER));

  book.format = "caseverify-rulebook/2";
  book.tables.paid = {
    reference: "paid",
    columns: {
      accession: { heading: "rulebook: result.accession", label: "Accession" },
      case: { heading: "subject" },
    },
  };
  book.rules.push({
    code: "PAID",
    title: "Not paid before",
    each: "result",
    without: "paid",
    on: [["result.accession", "paid.accession"]],
  });
  const [again, fresh] = casesOf(await queue([second, third], book, { paid }));
  expect(fresh.decision).toBe("SUPPORTED");
  expect(findingsOf(again).map(({ message }) => message)).toEqual(
    Array(5).fill(expect.stringContaining("row 3 of queue.csv (paid), with the subject “LAB-2026-0002”")),
  );
});
