// Finds the values that a rule allows in one case only, and that several open cases have.
// Nobody can tell which case is the copy, so this raises notices and changes no decision.
import { addTo, groupBy, unique } from "../../../../base/collections.ts";
import { capitalize, count, formatNumber, inSentence, listOf, quote } from "../../../../base/text.ts";
import { pointerTo } from "../../../../json/pointer.ts";
import { type FullCheck, isFailure } from "../../../../report/check.ts";
import type { Finding, OtherCase } from "../../../../report/report.ts";
import type { Table, UniqueRule } from "../../../../trust/rulebook/rulebook.ts";
import type { Context } from "../context.ts";
import { keyIn, usableRows } from "./evaluate.ts";
import { valuesOf, wordedFor } from "./findings.ts";
import type { Row } from "./rows.ts";
import { checkIdOf } from "./rules.ts";
import { nameOf, spelled, WITHHELD } from "./sentences.ts";

const CASES_NAMED = 20;

export interface CheckedCase {
  id: string;
  context: Context;
  checks: readonly FullCheck[];
}

/** For each rule and each key of its columns, the cases that have it. */
export type SharedValues = ReadonlyMap<UniqueRule, ReadonlyMap<string, Holders>>;

/** The first submission of each case, by case id. */
type Holders = Map<string, OtherCase>;

export function sharedValuesAmong(cases: readonly CheckedCase[]): SharedValues {
  const shared = new Map<UniqueRule, Map<string, Holders>>();
  for (const one of cases) {
    const holder = { result: one.id, case_id: one.context.targetCase ?? "" };
    for (const { rule, rows } of comparedIn(one)) {
      const byKey = shared.get(rule) ?? new Map<string, Holders>();
      shared.set(rule, byKey);
      for (const key of rows.keys()) {
        const holders: Holders = byKey.get(key) ?? new Map();
        if (!holders.has(holder.case_id)) byKey.set(key, holders.set(holder.case_id, holder));
      }
    }
  }
  return shared;
}

/** The case's checks, with a notice on each value that another case has too. */
export function withSharedValues(one: Omit<CheckedCase, "id">, shared: SharedValues): FullCheck[] {
  const notices = new Map<string, Finding[]>();
  const caseId = one.context.targetCase ?? "";
  for (const { rule, rows } of comparedIn(one))
    for (const [key, [row]] of rows) {
      const holders = shared.get(rule)?.get(key);
      if (holders && holders.size > Number(holders.has(caseId)))
        addTo(notices, checkIdOf(rule), noticeOn(row, rule, holders, caseId));
    }
  return one.checks.map((check) => {
    const findings = notices.get(check.id);
    if (!findings) return check;
    return {
      ...check,
      status: "INCONCLUSIVE",
      findings,
      summary: `Another open case has the values of ${count(findings.length, "row")}`,
    };
  });
}

/** The rules across cases that were run on this case, each with its rows by their key. */
function comparedIn({
  context,
  checks,
}: Omit<CheckedCase, "id">): { rule: UniqueRule; rows: Map<string, [Row, ...Row[]]> }[] {
  return context.rulebooks.flatMap(({ rules }) =>
    rules.flatMap((rule) => {
      if (rule.form !== "unique" || !rule.acrossCases) return [];
      const check = checks.find(({ id }) => id === checkIdOf(rule));
      if (!check || check.status === "NOT_CHECKED" || check.findings.some(isFailure)) return [];
      const rows = usableRows(context, rule)(rule.tables[0] as Table);
      return { rule, rows: groupBy(rows, (row) => keyIn(row, rule.columns)) };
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
  const { record, path } = row.sourceOf(columns[0]);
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
