import Papa from "papaparse";
import { expect, test } from "vitest";
import { jsonFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { OFFICE } from "../report/audience.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { htmlReport } from "./html-report.ts";
import { reportOn } from "./one-result.ts";
import { queueCsv } from "./queue-csv.ts";
import { queueSummary } from "./queue-summary.ts";
import { lettersText } from "./request.ts";
import { terminalReport } from "./terminal.ts";

async function exportsOf(name, { withRulebook = true, withPayloads = false, edit = undefined } = {}) {
  const { files, manifest, profile, rulebook } = dispute(name);
  const book = JSON.parse(textOf(rulebook));
  edit?.(book);
  const trust = [manifest, profile, ...(withRulebook ? [jsonFile("rulebook.json", book)] : [])];
  const { report, allDetails } = await new Workspace().evaluate(inputsOf(files, trust));
  const all = [...allDetails.values()];
  return {
    json: JSON.stringify(report),
    html: htmlReport(report, all, { reviewer: NO_REVIEWER, withPayloads }),
    summary: queueSummary(report, all, NO_REVIEWER),
    csv: queueCsv(report, all, NO_REVIEWER),
    terminal: terminalReport(published(report, all, OFFICE)),
    request: lettersText(all),
  };
}

test("every report names the rulebook, and the HTML and the CSV give what a rule found", async () => {
  const { json, html, summary, csv } = await exportsOf("lab/denied");
  const [{ sha256 }] = JSON.parse(json).results[0].rulebooks;
  for (const page of [html, summary]) {
    expect(page).toContain("Rules: Prior-authorized lab claim (prior-auth-claim, version 1)");
    expect(page).toContain(sha256);
  }
  expect(html).toContain("<td>Prior authorization</td><td>Decision</td><td>DENIED</td>");
  const [row] = Papa.parse(csv, { header: true }).data;
  expect(row.rulebooks).toBe(`prior-auth-claim v1 sha256:${sha256}`);
  expect(row.rule_findings).toMatch(/^NOT_AUTHORIZED: .*DENIED/);
});

test("without a rulebook the report says that no values were compared", async () => {
  const { html } = await exportsOf("lab/denied", { withRulebook: false });
  expect(html).toContain("None was applied, so no values were compared.");
});

test("a private value is in no export, unless the reviewer asks for the values", async () => {
  const MEMBER = /M-\d{7}/;
  for (const [format, text] of Object.entries(await exportsOf("lab/other-member"))) {
    expect(text, format).toMatch(/DIFFERENT_MEMBERS|\(private\)/);
    expect(text, format).not.toMatch(MEMBER);
  }
  const { html } = await exportsOf("lab/other-member", { withPayloads: true });
  expect(html).toMatch(MEMBER);
  expect(html).not.toContain("(private)");
});

const headedAndBroken = (book, column) => {
  book.summary.push(column);
  const require = [[column, "=", { value: "none" }]];
  book.rules.push({ code: "PROBE", title: "It is none", each: column.split(".")[0], require });
};

test.each([
  [
    "that another rule equates with it",
    (book) => {
      book.tables.claim.columns.member.private = false;
      headedAndBroken(book, "claim.member");
    },
  ],
  [
    "that reads it by another path",
    (book) => {
      book.tables.visit.columns.who = { path: "/event/payload/member_id" };
      headedAndBroken(book, "visit.who");
    },
  ],
])("nor does a private value leave through a column %s", async (_, edit) => {
  const exports = await exportsOf("lab/clean", { edit });
  expect(exports.request).toContain("is (private), but it should be");
  for (const [format, text] of Object.entries(exports)) expect(text, format).not.toMatch(/M-\d{7}/);
});

test.each(["lab/clean", "lab/document-swapped"])(
  "a private document of %s is in no export, unless it is chosen for the annex",
  async (name) => {
    const edit = (book) => {
      book.tables.invoice.columns.file.private = true;
    };
    const { inputs } = JSON.parse((await exportsOf(name)).json);
    const { sha256 } = inputs.find((input) => input.name.endsWith("invoice.pdf"));
    const exports = await exportsOf(name, { edit });
    const chosen = await exportsOf(name, { edit, withPayloads: true });
    for (const value of ["invoice.pdf", sha256]) {
      for (const [format, text] of Object.entries(exports)) expect(text, format).not.toContain(value);
      expect(chosen.html).toContain(value);
    }
  },
);

test("the JSON report on one case of a queue does not list its private document", async () => {
  const [one, other] = [dispute("lab/clean"), dispute("purchase/clean")];
  const book = JSON.parse(textOf(one.rulebook));
  book.tables.invoice.columns.file.private = true;
  const trust = [one.manifest, one.profile, jsonFile("rulebook.json", book)];
  const { report, allDetails } = await new Workspace().evaluate(
    inputsOf([...one.files, ...other.files], trust),
  );
  const [details] = allDetails.values();
  expect(details.basis.files.map(({ name }) => name)).toEqual(one.files.map(({ name }) => name));
  expect(reportOn(report, [details]).inputs).toEqual([details.basis.files[0]]);
});
