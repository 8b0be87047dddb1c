import Papa from "papaparse";
import { expect, test } from "vitest";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { Workspace } from "../verify/workspace.ts";
import { htmlReport } from "./html-report.ts";
import { queueCsv } from "./queue-csv.ts";
import { queueSummary } from "./queue-summary.ts";
import { lettersText } from "./request.ts";
import { terminalReport } from "./terminal.ts";

async function exportsOf(name, { withRulebook = true, withPayloads = false } = {}) {
  const { files, manifest, profile, rulebook } = dispute(name);
  const trust = [manifest, profile, ...(withRulebook ? [rulebook] : [])];
  const { report, allDetails } = await new Workspace().evaluate(inputsOf(files, trust));
  const all = [...allDetails.values()];
  return {
    json: JSON.stringify(report),
    html: htmlReport(report, all, { reviewer: NO_REVIEWER, withPayloads }),
    summary: queueSummary(report, all, NO_REVIEWER),
    csv: queueCsv(report, all, NO_REVIEWER),
    terminal: terminalReport(report, all),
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
