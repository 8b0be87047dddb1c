// What holds for any input: it ends in a result or an input error, and every view of it can be made.

import assert from "node:assert/strict";
import { inputsOf } from "../../fixtures/judge.ts";
import { htmlReport } from "../../src/export/html-report.ts";
import { queueCsv } from "../../src/export/queue-csv.ts";
import { queueSummary } from "../../src/export/queue-summary.ts";
import { lettersText } from "../../src/export/request.ts";
import { terminalReport } from "../../src/export/terminal.ts";
import { OFFICE } from "../../src/report/audience.ts";
import { exitStatus } from "../../src/report/outcome.ts";
import { NO_REVIEWER } from "../../src/review/reviewer.ts";
import { Workspace } from "../../src/verify/workspace.ts";
import { published } from "../../src/views/published.ts";

export const endingOf = (report) => ["passed", "failed", "input error", "unanchored"][exitStatus(report)];

export async function evaluated({ evidence, trust = [], tables = {}, adopted = {}, withViews = false }) {
  const evaluation = await new Workspace().evaluate({ ...inputsOf(evidence, trust, { tables }), adopted });
  const { results, errors, notes } = evaluation.report;
  assert(results.length + errors.length + notes.length > 0, "Nothing at all was said.");
  for (const { message } of [...errors, ...notes])
    assert(!/\[object |Cannot read|is not a function|is not iterable/.test(message), message);
  if (withViews) makeViews(evaluation, NO_REVIEWER);
  return evaluation;
}

export function makeViews({ report, allDetails, trust }, reviewer) {
  const all = [...allDetails.values()];
  htmlReport(report, all, { reviewer, withPayloads: true });
  terminalReport(published(report, all, OFFICE));
  lettersText(all);
  for (const write of [queueCsv, queueSummary]) write(report, all, reviewer, trust.roots);
  for (const details of all)
    for (const { key } of Object.values(details.graph()).flat()) details.inspect(key);
}
