// Evaluates one rule on the rows of one case. It finds the rows to blame, and words nothing.

import { groupBy, memoize, unique } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatNumber } from "../../base/text.ts";
import type { Context } from "../context.ts";
import { type AnyRow, holds, keyIn, type Scope } from "./conditions.ts";
import { type PartnerFinder, referenceFinder } from "./reference-index.ts";
import { type Row, referenceFor, rowsOf, successionsIn } from "./rows.ts";
import {
  type Column,
  type Condition,
  type EachRule,
  type Rule,
  readersOf,
  type SameRule,
  type Table,
  type UniqueRule,
} from "./rulebook.ts";
import { isArtifactUncovered, mayBeWithheld } from "./starts.ts";

/**
 * What keeps a row from being judged. "skipped": it lacks an optional value. "withheld": the same, but the value may
 * be in content that the event commits to and the bundle lacks. "uncovered": the root does not cover the name of
 * the Artifact that its table reads.
 */
export interface Gap {
  row: Row;
  kind: "unreadable" | "ambiguous" | "uncovered" | "withheld" | "skipped";
  columns: Column[];
}

/** Why a row is named. */
export type Breach =
  | Gap
  | { kind: "differs"; row: Row; column: Column; first: { row: Row; column: Column } }
  | { kind: "twin"; row: Row; twins: readonly Row[] }
  | { kind: "no partner"; row: Row }
  | { kind: "has partner"; row: Row; partners: readonly AnyRow[] }
  | { kind: "unmet"; row: Row; unmet: [Unmet, ...Unmet[]] };

/** A condition that does not hold, with the first scope in which it fails. */
export interface Unmet {
  condition: Condition;
  scope: Scope;
}

export interface Evaluation {
  breaches: Breach[];
  /** How many rows were judged. Undefined if the rule could not be evaluated. */
  judged: number | undefined;
}

export type RowsOf = (table: Table) => readonly Row[];

export function evaluate(context: Context, rule: Rule): Evaluation {
  const gaps = gapsIn(context, rule);
  if (gaps.some(preventsEvaluation)) return { breaches: gaps, judged: undefined };
  const { breaches, judged } = evaluateOn(context, rule);
  return { breaches: [...breaches, ...gaps], judged };
}

function evaluateOn(context: Context, rule: Rule): Evaluation {
  const rows = usableRows(context, rule);
  if (rule.form === "same") return evaluateSame(rule, rows);
  return rule.form === "unique" ? evaluateUnique(rule, rows) : evaluateEach(context, rule, rows);
}

export function preventsEvaluation({ kind }: { kind: string }): boolean {
  return kind === "unreadable" || kind === "ambiguous" || kind === "uncovered";
}

/** Leaving a value out, giving it another type or stating it twice must never dodge a rule. */
export function gapsIn(context: Context, { tables, named }: Pick<Rule, "tables" | "named">): Gap[] {
  const gaps: Gap[] = [];
  const ofCase = tables.filter(({ reference }) => reference === undefined);
  for (const table of ofCase) {
    const columns = named.filter((column) => column.table === table);
    for (const row of rowsOf(context, table)) {
      const gapIn = (column: Column): Gap["kind"] | undefined => gapAt(context, row, column);
      if (isArtifactUncovered(context, table, row.event)) gaps.push({ row, kind: "uncovered", columns: [] });
      else if (row.listFault)
        gaps.push({ row, kind: row.listFault === "no list" ? "unreadable" : "ambiguous", columns: [] });
      else if (columns.some(gapIn))
        for (const [kind, some] of groupBy(columns, gapIn)) if (kind) gaps.push({ row, kind, columns: some });
    }
  }
  return gaps.some(preventsEvaluation)
    ? gaps
    : gaps.concat(ofCase.flatMap((table) => gapsInAmendments(context, table)));
}

function gapAt(context: Context, row: Row, column: Column): Gap["kind"] | undefined {
  const kind = faultAt(row, column);
  if (!kind || row.cell(column) !== "absent" || !column.optional) return kind;
  return mayBeWithheld(context, row.table, row.event, column.pointer) ? "withheld" : "skipped";
}

function faultAt(row: Row, column: Column): "ambiguous" | "unreadable" | undefined {
  const cell = row.cell(column);
  if (typeof cell !== "string") return undefined;
  return cell === "ambiguous" ? cell : "unreadable";
}

/** A correction that leaves out its invoice's number would otherwise count as a second invoice. */
function gapsInAmendments(context: Context, table: Table): Gap[] {
  if (table.latestBy.length === 0) return [];
  return unique(successionsIn(context, table).flat()).flatMap((row) =>
    [...groupBy(table.latestBy, (column) => faultAt(row, column))].flatMap(([kind, columns]) =>
      kind ? { row, kind, columns } : [],
    ),
  );
}

/** A row that lacks an optional value takes no part in the rules that name its column. */
export function usableRows(context: Context, { named }: Pick<Rule, "named">): RowsOf {
  if (!named.some(({ optional }) => optional)) return (table) => rowsOf(context, table);
  return memoize((table) => {
    const optional = named.filter((column) => column.optional && column.table === table);
    return rowsOf(context, table).filter((row) => optional.every((column) => row.cell(column) !== "absent"));
  });
}

function evaluateSame({ columns }: SameRule, rows: RowsOf): Evaluation {
  const cells = columns.flatMap((column) => rows(column.table).map((row) => ({ row, column })));
  const [first] = cells;
  if (!first) return { breaches: [], judged: 0 };
  const expected = keyIn(first.row, [first.column]);
  const differing = cells.filter(({ row, column }) => keyIn(row, [column]) !== expected);
  const breaches = [...groupBy(differing, ({ row }) => row).values()].map(
    ([cell]): Breach => ({ kind: "differs", ...cell, first }),
  );
  return { breaches, judged: new Set(cells.map(({ row }) => row)).size };
}

function evaluateUnique({ columns, tables: [table], acrossCases }: UniqueRule, rows: RowsOf): Evaluation {
  const all = rows(table as Table);
  // Across cases the rows of one case are not compared with each other.
  if (acrossCases) return { breaches: [], judged: all.length };
  const groups = groupBy(all, (row) => keyIn(row, columns));
  const breaches = all.flatMap((row): Breach[] => {
    const twins = groups.get(keyIn(row, columns)) ?? [];
    return twins.length > 1 ? [{ kind: "twin", row, twins }] : [];
  });
  return { breaches, judged: all.length };
}

function evaluateEach(context: Context, rule: EachRule, rows: RowsOf): Evaluation {
  const perPartner = conditionsOnPartners(rule);
  const judged = matchesFor(context, rule, rows);
  const breaches = judged.flatMap(({ row, partners }): Breach[] => {
    if (rule.isWithout && partners.length > 0) return [{ kind: "has partner", row, partners }];
    if (rule.partners && !rule.isWithout && partners.length === 0) return [{ kind: "no partner", row }];
    const scope: Scope = { row, rowsOf: (wanted) => (wanted === rule.partners ? partners : rows(wanted)) };
    const [first, ...others] = rule.require.flatMap((condition): Unmet[] => {
      if (!perPartner.has(condition)) return holds(condition, scope) ? [] : [{ condition, scope }];
      const partner = partners.find((one) => !holds(condition, { row, partner: one, rowsOf: scope.rowsOf }));
      return partner ? [{ condition, scope: { ...scope, partner } }] : [];
    });
    return first ? [{ kind: "unmet", row, unmet: [first, ...others] }] : [];
  });
  return { breaches, judged: judged.length };
}

interface Match {
  row: Row;
  partners: readonly AnyRow[];
}

/** Each row that the rule judges, with its partners. The rule's values must be known to be readable. */
export function matchesFor(context: Context, rule: EachRule, rows: RowsOf): Match[] {
  const { table, when, where } = rule;
  const partnersOf = partnerFinder(context, rule, rows);
  const matches = rows(table)
    .filter((row) => when.every((condition) => holds(condition, { row, rowsOf: rows })))
    .map((row) => ({ row, partners: partnersOf(row) ?? NO_ROWS }));
  if (where.length > 0 || conditionsOnPartners(rule).size > 0)
    refuseTooManyPairs(
      rule,
      matches.reduce((sum, { partners }) => sum + partners.length, 0),
    );
  if (where.length === 0) return matches;
  return matches.map(({ row, partners }) => ({
    row,
    partners: partners.filter((partner) =>
      where.every((condition) => holds(condition, { row, partner, rowsOf: rows })),
    ),
  }));
}

const NO_ROWS: readonly AnyRow[] = [];

/** Partners are found through an index, so the time is linear in the rows. */
function partnerFinder(context: Context, rule: EachRule, rows: RowsOf): PartnerFinder {
  const { partners, on } = rule;
  if (!partners) return () => undefined;
  if (partners.reference !== undefined) return referenceFinder(referenceFor(context, partners))(rule);
  const [own, theirs] = [on.map(([column]) => column), on.map(([, column]) => column)];
  const index = groupBy(rows(partners), (row) => keyIn(row, theirs));
  return (row) => index.get(keyIn(row, own));
}

const conditionsOnPartners: (rule: EachRule) => ReadonlySet<Condition> = memoize(
  ({ require, partners }) =>
    new Set(
      require.filter((condition) =>
        readersOf(condition).some((reader) => reader.kind === "column" && reader.column.table === partners),
      ),
    ),
);

function refuseTooManyPairs({ code }: Rule, pairs: number): void {
  if (pairs > LIMITS.rulePairs)
    throw new InputError(
      `The rule ${code} would compare ${formatNumber(pairs)} pairs of rows, and the limit is ${formatNumber(LIMITS.rulePairs)}. Match its partners on more columns.`,
    );
}
