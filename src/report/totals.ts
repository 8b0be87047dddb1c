import { groupBy } from "../base/collections.ts";
import { count, formatNumber } from "../base/text.ts";
import { exitStatus, outcomeOf, type Tone } from "./outcome.ts";
import type { Report, Result } from "./report.ts";

export interface Totals {
  /** How many results there are of each decision. */
  decisions: [string, number][];
  /** Good only when nothing failed, nothing is unanchored or inconclusive, and nothing is unaccounted for. */
  tone: Tone;
  sentence: string;
}

export function totalsOf(report: Report): Totals {
  const results = report.results.filter(({ advisory }) => !advisory);
  const disclosures = results.filter(({ kind }) => kind === "disclosure");
  const unaudited = results.filter(({ traffic }) => traffic?.extent === "none").length;
  const others = results.filter(({ kind, traffic }) => kind !== "disclosure" && traffic?.extent !== "none");
  const [lacking, unread] = ["no-bundle", "unread-bundle"].map(
    (wanted) => report.reconciliation.filter(({ kind }) => kind === wanted).length,
  ) as [number, number];
  const otherErrors = report.errors.length - lacking - unread;
  const sharing = results.filter(({ shared_codes }) => shared_codes).length;
  const parts = [
    ...tally(others).map(([decision, total]) => `${formatNumber(total)} ${decision.toLowerCase()}`),
    ...tally(disclosures).map(
      ([decision, total]) => `${count(total, "disclosure")} ${decision.toLowerCase()}`,
    ),
    ...(unaudited > 0 ? [`${count(unaudited, "capture")} in which nothing could be audited`] : []),
    ...(sharing > 0 ? [`${count(sharing, "case")} with a value that another case has too`] : []),
    ...(lacking > 0 ? [`${count(lacking, "listed case")} with no bundle`] : []),
    ...(unread > 0 ? [`${count(unread, "listed case")} with no readable bundle`] : []),
    ...(otherErrors > 0 ? [count(otherErrors, "input problem")] : []),
  ];
  const isClear = exitStatus(report) === 0;
  // A disclosure shows that some events were sealed, and never that a claim is supported.
  const decidesNoCase = disclosures.length > 0 && !others.some(({ kind }) => kind === "case");
  const isPartial = results.some(({ traffic }) => traffic?.extent === "part");
  const withoutFault = isPartial ? "No fault in what could be read" : "All clear";
  const headline = decidesNoCase ? "No case was decided" : isClear ? withoutFault : "Not all clear";
  return {
    decisions: tally(results),
    tone: !isClear ? "bad" : decidesNoCase || isPartial ? "plain" : "good",
    sentence: `${headline}: ${parts.join(", ") || "nothing was verified"}.`,
  };
}

function tally(results: readonly Result[]): [string, number][] {
  return [...groupBy(results, outcomeOf)].map(([decision, all]) => [decision, all.length]);
}

/** For a list of cases, which has no room to say it of each. */
export function onSealersWord(results: readonly Pick<Result, "checks">[]): string | undefined {
  const { length } = results.filter(({ checks }) =>
    checks.some(({ id, status }) => id === "confirmations" && status === "NOT_CHECKED"),
  );
  return length > 0
    ? `For ${count(length, "case")}, who wrote each record and whether any was left out rests on the sealer's word.`
    : undefined;
}
