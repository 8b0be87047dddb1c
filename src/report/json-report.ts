import { printableJson } from "../json/printable.ts";
import type { Report } from "./report.ts";

const NO_RESULTS = '\n  "results": []';

/** The text of `printableJson`, a result at a time. That of a year's queue is too long for one string. */
export function* jsonReportParts(report: Report): Generator<string> {
  const [head, tail] = printableJson({ ...report, results: [] }).split(NO_RESULTS);
  yield head + NO_RESULTS.slice(0, -1);
  for (const [index, result] of report.results.entries())
    yield `${index > 0 ? "," : ""}\n${printableJson(result).trimEnd()}`.replaceAll("\n", "\n    ");
  yield `${report.results.length > 0 ? "\n  " : ""}]${tail}`;
}
