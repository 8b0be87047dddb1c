// One value throughout: the texts that every record of a case repeats, such as a member's id or an account.
import { isDefined } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { newCondition, newRule } from "../authoring/draft.ts";
import { type Candidate, operandFor } from "./candidate.ts";
import { haveOneName, isCurrency, isGeneric } from "./names.ts";
import {
  type Cases,
  casesFailing,
  few,
  isBeyondChance,
  isConstant,
  most,
  shareOf,
  strangerTo,
} from "./shares.ts";
import { type Column, type Table, typed } from "./tables.ts";
import { type Variation, variationBehind } from "./variations.ts";

interface CaseValue {
  column: Column;
  /** By case: the value of its first row that has one. */
  values: (string | undefined)[];
}

/** Among fewer cases, a value that seldom changes may happen not to. */
const CASES_FOR_A_CONSTANT = 100;

export function* oneValue(tables: readonly Table[], variations: readonly Variation[]): Job<Candidate[]> {
  const columns = tables.filter(({ empty }) => empty === 0).flatMap((table) => typed(table, "text"));
  const groups: { members: CaseValue[]; breaks: Set<number> }[] = [];
  const pairs: Candidate[] = [];
  // A rule on an optional value adds a notice to each case without it, so such a value gets a rule of its own.
  for (const [done, column] of columns
    .toSorted((a, b) => Number(a.optional) - Number(b.optional))
    .entries()) {
    yield { stage: "Comparing texts", done, total: columns.length };
    if (variesWithinCases(column)) continue;
    const values = column.table.rowsIn.map((rows) => rows.map((row) => column.keys[row]).find(Boolean));
    const own = { column, values };
    const [match] = groups
      .flatMap((group) =>
        group.members.flatMap((other) => {
          const breaks = disagreeing(own, other);
          return breaks ? { group, other: other.column, breaks } : [];
        }),
      )
      .sort((a, b) => a.breaks.size - b.breaks.size);
    if (match && !column.optional && isPlain(column, match, variations)) {
      match.group.members.push(own);
      for (const at of match.breaks) match.group.breaks.add(at);
    } else if (match && match.other.table !== column.table)
      pairs.push({ kind: "one value", rule: equality(column, match.other), breaks: match.breaks });
    else if (!column.optional) groups.push({ members: [own], breaks: new Set() });
  }
  const whole = groups
    .filter(({ members }) => members.length > 1)
    .sort((a, b) => b.members.length - a.members.length)
    .map(({ members, breaks }): Candidate => {
      const rule = newRule("same", { columns: members.map(({ column }) => column.name) });
      return { kind: "one value", rule, breaks };
    });
  return [...whole, ...pairs];
}

/** Otherwise the pair is weighed by itself, so that a doubt about it does not cost the whole group. */
function isPlain(
  column: Column,
  { other, breaks }: { other: Column; breaks: Cases },
  variations: readonly Variation[],
): boolean {
  const { cases } = column.table;
  return breaks.size <= few(cases.size) && !variationBehind(variations, breaks, cases, [column, other]);
}

/** It tells the rows of a case apart, as the code of a line does. */
export function variesWithinCases(column: Column): boolean {
  return casesWithTwoValues(column) > most(column.table.rowsIn.filter((rows) => rows.length > 1).length);
}

function casesWithTwoValues({ table, keys }: Column): number {
  return table.rowsIn.filter(
    (rows) => rows.length > 1 && new Set(rows.map((row) => keys[row]).filter(Boolean)).size > 1,
  ).length;
}

/** Undefined unless the two are one value. */
function disagreeing(own: CaseValue, other: CaseValue): Cases | undefined {
  const { table, keys } = own.column;
  const breaks = casesFailing(table.caseOf, (row) => {
    const theirs = other.values[table.caseOf[row] as number];
    return keys[row] && theirs ? keys[row] !== theirs : undefined;
  });
  if (!breaks) return undefined;
  const both = own.values.flatMap((value, at) => (value && other.values[at] ? at : []));
  const byChance = shareOf(
    both.length,
    (row) => own.values[both[row] as number] === other.values[both[strangerTo(row, both.length)] as number],
  );
  if (isBeyondChance(1 - breaks.size / both.length, byChance, both.length)) return breaks;
  // The cases are few, or nearly all have one value, such as a currency. If both stray from that, each goes its own way.
  if (isGeneric(own.column) || isGeneric(other.column)) return undefined;
  const [value = ""] = own.values.filter(isDefined);
  const isCode = value.length > 3 && /\d/.test(value);
  const isNamed =
    haveOneName(own.column, other.column) && table !== other.column.table && !/^(true|false)$/.test(value);
  // The rule would also judge the cases that have only one of the two records, and that twice.
  const isUnbroken =
    breaks.size === 0 && [own, other].every(({ column }) => casesWithTwoValues(column) === 0);
  if (isUnbroken) return isCode || isNamed ? breaks : undefined;
  const isFixed = [own, other].some(({ values }) => isConstant(values));
  const isTelling = isCode || (isNamed && (isCurrency(own.column) || both.length >= CASES_FOR_A_CONSTANT));
  return isTelling && (isFixed || byChance < 0.2) ? breaks : undefined;
}

function equality(own: Column, other: Column): Candidate["rule"] {
  return newRule("each", {
    table: own.table.name,
    partners: other.table.name,
    require: [newCondition(operandFor(own), "=", operandFor(other))],
  });
}
