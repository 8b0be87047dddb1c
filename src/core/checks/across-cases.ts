// Finds the values that a rule allows in one case only, and that several open cases have.
// Nobody can tell which case is the copy, so this raises notices and changes no decision.

import { groupBy, unique } from "../../base/collections.ts";
import { capitalize, count, formatNumber, inSentence, listOf, quote } from "../../base/text.ts";
import { nameOf, spelled, WITHHELD } from "../../evidence/case/wording/rule-sentences.ts";
import { pointerTo } from "../../json/pointer.ts";
import { checkOf, type FullCheck, type Outcome } from "../../report/check.ts";
import type { Finding, OtherCase } from "../../report/report.ts";
import type { CaseVerdict } from "../decide.ts";
import { gapsIn, keyIn, preventsEvaluation, usableRows } from "../rules/evaluate.ts";
import type { Row } from "../rules/rows.ts";
import type { Table, UniqueRule } from "../rules/rulebook/rulebook.ts";
import { checkIdOf } from "./consistency.ts";
import { valuesOf, wordedFor } from "./rule-findings.ts";

const CASES_NAMED = 20;

export interface CheckedCase extends Pick<CaseVerdict, "context" | "checks" | "isIntact"> {
  id: string;
}

/** For each rule, the ids of the cases that have a row for it, and for each key of its columns the cases that have that. */
export type SharedValues = ReadonlyMap<UniqueRule, { caseIds: Set<string>; byKey: Map<string, Holders> }>;

/** The first submission of each case, by case id. */
type Holders = Map<string, OtherCase>;

export function sharedValuesAmong(cases: readonly CheckedCase[]): SharedValues {
  const shared = new Map<UniqueRule, { caseIds: Set<string>; byKey: Map<string, Holders> }>();
  for (const one of cases) {
    const holder = { result: one.id, case_id: one.context.targetCase ?? "" };
    for (const { rule, rows } of comparedIn(one)) {
      const { caseIds, byKey } = shared.get(rule) ?? { caseIds: new Set(), byKey: new Map() };
      shared.set(rule, { caseIds: caseIds.add(holder.case_id), byKey });
      for (const key of rows.keys()) {
        const holders: Holders = byKey.get(key) ?? new Map();
        if (!holders.has(holder.case_id)) byKey.set(key, holders.set(holder.case_id, holder));
      }
    }
  }
  return shared;
}

/** The case's checks, with the outcome of each rule across cases for which there is another case to compare with. */
export function withSharedValues(one: Omit<CheckedCase, "id">, shared: SharedValues): FullCheck[] {
  const caseId = one.context.targetCase ?? "";
  const othersIn = (cases: Holders | Set<string>): number => cases.size - Number(cases.has(caseId));
  const outcomes = new Map<string, Outcome>();
  for (const { rule, rows } of comparedIn(one)) {
    const all = shared.get(rule);
    if (!all || othersIn(all.caseIds) === 0) continue;
    const findings = [...rows].flatMap(([key, [row]]) => {
      const holders = all.byKey.get(key);
      return holders && othersIn(holders) > 0 ? noticeOn(row, rule, holders, caseId) : [];
    });
    outcomes.set(
      checkIdOf(rule),
      findings.length > 0
        ? {
            findings,
            short: "INCONCLUSIVE",
            summary: `Another open case has the values of ${count(findings.length, "row")}`,
          }
        : { findings, summary: `No other open case has the values of its ${count(rows.size, "row")}` },
    );
  }
  return one.checks.map((check) => {
    const outcome = outcomes.get(check.id);
    return outcome
      ? checkOf(check.id, check.layer, { ...outcome, findings: [...outcome.findings, ...check.findings] })
      : check;
  });
}

/** The rules across cases that have rows to compare in this case, each with those rows by their key. */
function comparedIn({
  context,
  isIntact,
}: Omit<CheckedCase, "id">): { rule: UniqueRule; rows: Map<string, [Row, ...Row[]]> }[] {
  return (isIntact ? context.rulebooks : []).flatMap(({ rules }) =>
    rules.flatMap((rule) => {
      if (rule.form !== "unique" || !rule.acrossCases || gapsIn(context, rule).some(preventsEvaluation))
        return [];
      const rows = usableRows(context, rule)(rule.tables[0] as Table);
      return rows.length > 0 ? { rule, rows: groupBy(rows, (row) => keyIn(row, rule.columns)) } : [];
    }),
  );
}

/** A finding's message, for a file that must name no other case. Only the notices below are changed. */
export function withoutOtherCases(message: string): string {
  return message.replace(/, which is also in (case|the cases) “.*/s, ", which is also in another case.");
}

function noticeOn(row: Row, rule: UniqueRule, holders: Holders, caseId: string): Finding {
  const others: OtherCase[] = [];
  for (const holder of holders.values())
    if (holder.case_id !== caseId && others.push(holder) === CASES_NAMED) break;
  const total = holders.size - Number(holders.has(caseId));
  const names = [
    ...others.slice(0, 3).map(({ case_id }) => quote(case_id)),
    ...(total > 3 ? [`${formatNumber(total - 3)} more`] : []),
  ];
  const columns = unique(rule.columns);
  const [{ record, path }] = row.sourcesOf(columns[0]);
  return wordedFor(rule, (hides) => {
    const facts = columns.map(
      (column) =>
        `the ${inSentence(column.label)} ${hides(column) ? WITHHELD : spelled(row.value(column), column)}`,
    );
    return {
      code: rule.code,
      severity: "notice",
      message: `${capitalize(nameOf(row))} has ${listOf(facts, 6)}, which is also in ${total === 1 ? "case" : "the cases"} ${listOf(names, 4)}.`,
      nodes: [row.event.key],
      edges: [],
      input: record.input,
      path: record.path + pointerTo(path),
      values: valuesOf(
        columns.map((column) => ({ row, column })),
        hides,
      ),
      other_cases: others,
    };
  });
}
