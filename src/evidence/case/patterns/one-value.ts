// One value throughout: the texts that every record of a case repeats, such as a member's id or an account.
import { isDefined } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { newCondition, newRule } from "../authoring/draft.ts";
import { type Candidate, type Order, operandFor } from "./candidate.ts";
import { haveOneName, isCurrency, isGeneric, isIdentifier, isTelling } from "./names.ts";
import {
  type Cases,
  casesFailing,
  few,
  isBeyondChance,
  isConstant,
  LEAST_CASES,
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

interface Group {
  members: CaseValue[];
  breaks: Set<number>;
}

/** Among fewer cases, a value that seldom changes may happen not to. */
const CASES_FOR_A_CONSTANT = 100;

export function* oneValue(tables: readonly Table[], variations: readonly Variation[]): Job<Candidate[]> {
  const columns = tables.filter(({ empty }) => empty === 0).flatMap((table) => typed(table, "text"));
  const groups: Group[] = [];
  const pairs: Candidate[] = [];
  // A rule on an optional value adds a notice to each case without it, so such a value gets a rule of its own.
  for (const [done, column] of columns
    .toSorted((a, b) => Number(a.optional) - Number(b.optional))
    .entries()) {
    yield { stage: "Comparing texts", done, total: columns.length };
    if (variesWithinCases(column)) continue;
    const own = caseValueOf(column);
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
  const shared = groups.filter(({ members }) => members.length > 1);
  const grouped = new Set(shared.flatMap(({ members }) => members.map(({ column }) => column)));
  for (const column of columns) if (!grouped.has(column) && !column.optional) joinByName(column, shared);
  const whole = shared
    .sort((a, b) => b.members.length - a.members.length)
    .map(({ members, breaks }): Candidate => {
      const names = members.map(({ column }) => column.name);
      const orders = names.map((name, index): Order => [name, names.at(index - 1) as string]);
      return { kind: "one value", rule: newRule("same", { columns: names }), breaks, orders };
    });
  return [...whole, ...pairs];
}

function caseValueOf(column: Column): CaseValue {
  return {
    column,
    values: column.table.rowsIn.map((rows) => rows.map((row) => column.keys[row]).find(Boolean)),
  };
}

/**
 * A few cases cannot show what is usual, but their records can. Where several agree on a member's id, one that has
 * another is in dispute, and a rule that left it out would seem to hold.
 */
function joinByName(column: Column, groups: readonly Group[]): void {
  const { keys, table } = column;
  if (table.rowsIn.length >= LEAST_CASES || isGeneric(column) || !isTelling(column)) return;
  const group = groups.find(
    ({ members }) => members.filter((member) => haveOneName(member.column, column)).length > 1,
  );
  const usual = group?.members[0]?.values ?? [];
  if (!group || !(isIdentifier(column) || isCurrency(column) || isCode(usual.find(isDefined)))) return;
  const departing = table.rowsIn.map((rows, at) =>
    rows.filter((row) => usual[at] && keys[row] !== usual[at]),
  );
  const breaks = departing.flatMap((rows, at) => (rows.length > 0 ? at : []));
  // The codes of a list, such as the tests that were billed, differ among themselves.
  const areOthers = departing.some((rows) => new Set(rows.map((row) => keys[row])).size > 1);
  if (areOthers || table.each !== undefined || breaks.length > Math.ceil(table.cases.size / 2)) return;
  group.members.push(caseValueOf(column));
  for (const at of breaks) group.breaks.add(at);
}

export function isCode(value: string = ""): boolean {
  return value.length > 3 && /\d/.test(value);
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
  const isNamed =
    haveOneName(own.column, other.column) && table !== other.column.table && !/^(true|false)$/.test(value);
  // The rule would also judge the cases that have only one of the two records, and that twice.
  const isUnbroken =
    breaks.size === 0 && [own, other].every(({ column }) => casesWithTwoValues(column) === 0);
  if (isUnbroken) return isCode(value) || isNamed ? breaks : undefined;
  const isFixed = [own, other].some(({ values }) => isConstant(values));
  const isMeant =
    isCode(value) || (isNamed && (isCurrency(own.column) || both.length >= CASES_FOR_A_CONSTANT));
  return isMeant && (isFixed || byChance < 0.2) ? breaks : undefined;
}

function equality(own: Column, other: Column): Candidate["rule"] {
  return newRule("each", {
    table: own.table.name,
    partners: other.table.name,
    require: [newCondition(operandFor(own), "=", operandFor(other))],
  });
}
