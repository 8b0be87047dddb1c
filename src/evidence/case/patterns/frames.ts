// The numbers that one rule can compare: those of a row, of its partners, and of the other records of its case.
import { memoize } from "../../../base/collections.ts";
import { type DraftOperand, type DraftRule, newRule } from "../authoring/draft.ts";
import type { Candidate } from "./candidate.ts";
import { type Join, joining } from "./joins.ts";
import { isPerUnit } from "./names.ts";
import { accompanies, type Column, canBeJudged, distance, type Table, typed } from "./tables.ts";

export interface Term {
  column: Column;
  /** Whose number it is: the row's own, its partners', or the case's. */
  of: "row" | "partners" | "case";
  /** It adds up several rows. */
  isSum: boolean;
  /** A sound case may lack it, and then it is 0. Only as a part of a sum does that mean anything. */
  mayLack: boolean;
  /** NaN where it cannot be read. */
  at: (row: number) => number;
}

export interface Frame {
  /** The table whose numbers are in question. */
  table: Table;
  /** The table on each row of which the rule is judged. For the totals of a list, that of its events. */
  judged: Table;
  join: Join | undefined;
  caseOf: readonly number[];
  own: Term[];
  /** The nearest records first. */
  others: Term[];
}

/** From the claim backwards. */
export function framesOf(tables: readonly Table[], joins: readonly Join[]): Frame[] {
  const withNumbers = tables.filter((table) => typed(table, "number").length > 0).toReversed();
  const ofCase = (table: Table, caseOf: readonly number[], wanted: (other: Table) => boolean): Term[] =>
    withNumbers
      .filter((other) => other !== table && wanted(other))
      .sort((a, b) => distance(table, a) - distance(table, b))
      .flatMap((other) => totalTerms(other, caseOf, !accompanies(other, table)));
  const ofRows = withNumbers.filter(canBeJudged).flatMap((table): Frame[] => {
    const { caseOf } = table;
    const own = typed(table, "number").map(
      (column): Term => ({
        column,
        of: "row",
        isSum: false,
        mayLack: false,
        at: (row) => column.numbers[row] as number,
      }),
    );
    const others = ofCase(table, caseOf, (other) => table.isSingle || other.isSingle);
    const alone = { table, judged: table, join: undefined, caseOf, own, others };
    const joined = joins.filter((join) => join.table === table);
    return [alone, ...joined.map((join) => ({ ...alone, join, others: partnerTerms(join) }))];
  });
  const ofTotals = withNumbers.flatMap((table): Frame[] => {
    const judged = tables.find(({ eventType, each }) => eventType === table.eventType && each === undefined);
    if (!judged || (table.isSingle && canBeJudged(table))) return [];
    const caseOf = [...table.cases];
    const own = totalTerms(table, caseOf, false).map((term) => ({ ...term, isSum: true }));
    // Two lists that are compared line by line need no comparing of their totals.
    const others = ofCase(
      table,
      caseOf,
      (other) => !other.each || !joins.some((join) => isBetween(join, table, other)),
    );
    return [{ table, judged, join: undefined, caseOf, own, others }];
  });
  return [...ofRows, ...ofTotals];
}

function isBetween({ table, partners }: Join, a: Table, b: Table): boolean {
  return (table === a && partners === b) || (table === b && partners === a);
}

function sumAt({ numbers, optional }: Column, rows: readonly number[]): number {
  return rows.reduce((sum, row) => sum + (optional ? numbers[row] || 0 : (numbers[row] as number)), 0);
}

const totalsOf: (column: Column) => number[] = memoize((column) => {
  const { rowsIn, isRequired, cases } = column.table;
  return rowsIn.map((rows, at) => (isRequired && !cases.has(at) ? Number.NaN : sumAt(column, rows)));
});

function totalTerms(table: Table, caseOf: readonly number[], mayLack: boolean): Term[] {
  return typed(table, "number")
    .filter((column) => table.isSingle || !isPerUnit(column))
    .map((column) => {
      const totals = totalsOf(column);
      return {
        column,
        of: "case",
        isSum: !table.isSingle || table.empty > 0,
        mayLack: mayLack || column.optional,
        at: (row: number): number => totals[caseOf[row] as number] as number,
      };
    });
}

/** Where a row has several partners, a quantity is compared with their sum and a price with each. */
function partnerTerms({ table, partners, partnersOf }: Join): Term[] {
  const lists = table.caseOf.map((_, row) => partnersOf(row));
  const hasSeveral = lists.some((rows) => rows.length > 1);
  return typed(partners, "number")
    .filter(({ optional }) => !optional)
    .map((column) => {
      const termFor = (isSum: boolean): Term => {
        const valueAmong = memoize((rows: readonly number[]) =>
          sumAt(column, isSum ? rows : rows.slice(0, 1)),
        );
        const values = lists.map((rows) => (rows.length > 0 ? valueAmong(rows) : Number.NaN));
        return { column, of: "partners", isSum, mayLack: false, at: (row) => values[row] as number };
      };
      const isAlike = memoize(
        (rows: readonly number[]) => new Set(rows.map((row) => column.numbers[row])).size === 1,
      );
      const several = lists.filter((rows) => rows.length > 1);
      const isRepeated = several.length > 2 && several.filter(isAlike).length > several.length * 0.8;
      return termFor(hasSeveral && !isPerUnit(column) && !isRepeated);
    });
}

/** What the term stands for in `Candidate.orders`. */
export function nameOf({ column, of, isSum }: Term): string {
  return of === "case" && isSum ? `sum of ${column.name}` : column.name;
}

/**
 * A candidate that compares `terms`. A rule reads the columns of only two tables, so those of a third are written as
 * sums, though there is one row to add up.
 */
export function comparing(
  { judged, join }: Frame,
  terms: readonly Term[],
  members: Omit<Candidate, "rule">,
  write: (operandOf: (term: Term) => DraftOperand) => Partial<DraftRule>,
): Candidate {
  const isPlain = (table: Table): boolean =>
    terms.every(({ column, isSum, mayLack }) => column.table !== table || !(isSum || mayLack));
  const partners =
    join?.partners ??
    terms.map(({ column }) => column.table).find((table) => table !== judged && isPlain(table));
  const operandOf = ({ column: { table, name }, isSum }: Term): DraftOperand => ({
    kind: !isSum && (table === judged || table === partners) ? "column" : "sum",
    name,
  });
  const rule = newRule("each", {
    ...(join ? joining(join) : { table: judged.name, partners: partners?.name ?? "" }),
    ...write(operandOf),
  });
  if (!join) return { ...members, rule };
  return {
    ...members,
    rule,
    breaks: new Set([...members.breaks, ...join.breaks]),
    needsPartner: join.needsPartner,
    orders: members.orders && [...members.orders, ...rule.on],
  };
}
