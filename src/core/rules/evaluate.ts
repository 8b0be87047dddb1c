// Evaluates one rule on the rows of one case. It finds the rows to blame, and words nothing.

import { groupBy, memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatNumber } from "../../base/text.ts";
import type { Context } from "../context.ts";
import { lacksContent } from "../format/contents.ts";
import { holds, type Scope } from "./conditions.ts";
import { type Row, rowsOf } from "./rows.ts";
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
import { keyOf } from "./values.ts";

/**
 * What keeps a row from being judged. "skipped": it lacks an optional value. "withheld": the same, but the value may
 * be in content that the event commits to and the bundle lacks.
 */
export interface Gap {
  row: Row;
  kind: "unreadable" | "ambiguous" | "withheld" | "skipped";
  columns: Column[];
}

/** Why a row is named. */
export type Breach =
  | Gap
  | { kind: "differs"; row: Row; column: Column; first: { row: Row; column: Column } }
  | { kind: "twin"; row: Row; twins: readonly Row[] }
  | { kind: "no partner"; row: Row }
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
  const { breaches, judged } = evaluateOn(rule, usableRows(context, rule));
  return { breaches: [...breaches, ...gaps], judged };
}

function evaluateOn(rule: Rule, rows: RowsOf): Evaluation {
  if (rule.form === "same") return evaluateSame(rule, rows);
  return rule.form === "unique" ? evaluateUnique(rule, rows) : evaluateEach(rule, rows);
}

export function preventsEvaluation({ kind }: { kind: string }): boolean {
  return kind === "unreadable" || kind === "ambiguous";
}

/** Leaving a value out, giving it another type or stating it twice must never dodge a rule. */
export function gapsIn(context: Context, { tables, named }: Pick<Rule, "tables" | "named">): Gap[] {
  const gaps: Gap[] = [];
  for (const table of tables) {
    const columns = named.filter((column) => column.table === table);
    for (const row of rowsOf(context, table)) {
      if (row.listFault)
        gaps.push({ row, kind: row.listFault === "no list" ? "unreadable" : "ambiguous", columns: [] });
      else if (columns.some((column) => gapAt(row, column)))
        for (const [kind, some] of groupBy(columns, (column) => gapAt(row, column)))
          if (kind) gaps.push({ row, kind, columns: some });
    }
  }
  return gaps;
}

function gapAt(row: Row, column: Column): Gap["kind"] | undefined {
  const cell = row.cell(column);
  if (typeof cell !== "string") return undefined;
  if (cell === "ambiguous") return cell;
  if (cell !== "absent" || !column.optional) return "unreadable";
  return column.pointer.root === "data" && lacksContent(row.event) ? "withheld" : "skipped";
}

/** A row that lacks an optional value takes no part in the rules that name its column. */
export function usableRows(context: Context, { named }: Pick<Rule, "named">): RowsOf {
  if (!named.some(({ optional }) => optional)) return (table) => rowsOf(context, table);
  return memoize((table) => {
    const optional = named.filter((column) => column.optional && column.table === table);
    return rowsOf(context, table).filter((row) => optional.every((column) => row.cell(column) !== "absent"));
  });
}

/** The same for two rows exactly when they agree in all of the columns. */
export function keyIn(row: Row, columns: readonly Column[]): string {
  const keys = columns.map((column) => keyOf(row.value(column)));
  return keys.length === 1 ? (keys[0] as string) : JSON.stringify(keys);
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

function evaluateEach(rule: EachRule, rows: RowsOf): Evaluation {
  const { table, when, require } = rule;
  const partnersOf = partnerFinder(rule, rows);
  const perPartner = conditionsOnPartners(rule);
  const judged = rows(table).filter((row) =>
    when.every((condition) => holds(condition, { row, rowsOf: rows })),
  );
  if (perPartner.size > 0)
    refuseTooManyPairs(
      rule,
      judged.reduce((sum, row) => sum + partnersOf(row).length, 0),
    );

  const breaches = judged.flatMap((row): Breach[] => {
    const partners = partnersOf(row);
    if (rule.partners && partners.length === 0) return [{ kind: "no partner", row }];
    const scope: Scope = { row, rowsOf: (wanted) => (wanted === rule.partners ? partners : rows(wanted)) };
    const [first, ...others] = require.flatMap((condition): Unmet[] => {
      if (!perPartner.has(condition)) return holds(condition, scope) ? [] : [{ condition, scope }];
      const partner = partners.find((one) => !holds(condition, { row, partner: one, rowsOf: scope.rowsOf }));
      return partner ? [{ condition, scope: { ...scope, partner } }] : [];
    });
    return first ? [{ kind: "unmet", row, unmet: [first, ...others] }] : [];
  });
  return { breaches, judged: judged.length };
}

const NO_ROWS: readonly Row[] = [];

/** Partners are found through an index, so the time is linear in the rows. */
function partnerFinder({ partners, on }: EachRule, rows: RowsOf): (row: Row) => readonly Row[] {
  if (!partners) return () => NO_ROWS;
  const [own, theirs] = [on.map(([column]) => column), on.map(([, column]) => column)];
  const index = groupBy(rows(partners), (row) => keyIn(row, theirs));
  return (row) => index.get(keyIn(row, own)) ?? NO_ROWS;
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
