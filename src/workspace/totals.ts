import { groupBy } from "../base/collections.ts";
import { count, formatNumber } from "../base/text.ts";
import { exitStatus, outcomeOf } from "../result/outcome.ts";
import type { Report } from "../result/report.ts";

export interface Totals {
  /** How many results there are of each decision. */
  decisions: [string, number][];
  /** True only when nothing failed, nothing is unanchored and nothing is unaccounted for. */
  success: boolean;
  sentence: string;
}

export function totalsOf(report: Report): Totals {
  const results = report.results.filter(({ advisory }) => !advisory);
  const decisions = [...groupBy(results, outcomeOf)].map(([decision, all]): [string, number] => [
    decision,
    all.length,
  ]);
  const lacking = report.reconciliation.filter(({ kind }) => kind === "no-bundle").length;
  const otherErrors = report.errors.length - lacking;
  const success = exitStatus(report) === 0;
  const parts = [
    ...decisions.map(([decision, total]) => `${formatNumber(total)} ${decision.toLowerCase()}`),
    ...(lacking > 0 ? [`${count(lacking, "listed case")} with no bundle`] : []),
    ...(otherErrors > 0 ? [count(otherErrors, "input problem")] : []),
  ];
  return {
    decisions,
    success,
    sentence: `${success ? "All clear" : "Not all clear"}: ${parts.join(", ") || "nothing was verified"}.`,
  };
}
