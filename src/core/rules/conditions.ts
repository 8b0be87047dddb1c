// The value of an operand, and whether a condition holds. Numbers are exact decimals throughout.
import Big from "big.js";
import { memoize } from "../../base/collections.ts";
import type { ReferenceRow } from "./reference.ts";
import type { Row } from "./rows.ts";
import type { Column, Condition, Operand, Operator, Table } from "./rulebook.ts";
import { compareValues, keyOf, type NumberValue, numberValue, type TimeValue, type Value } from "./values.ts";

/** A row of the case, or of a reference table. */
export type AnyRow = Row | ReferenceRow;

/** What a condition is evaluated on. */
export interface Scope {
  row: Row;
  partner?: AnyRow;
  /** The rows that a sum or count runs over: for the `with` table, the row's partners. */
  rowsOf: (table: Table) => readonly AnyRow[];
}

const ACCEPTS: Record<Operator, (order: number) => boolean> = {
  "=": (order) => order === 0,
  in: (order) => order === 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

export function holds({ left, operator, right, tolerance }: Condition, scope: Scope): boolean {
  const value = valueIn(left, scope);
  if (!value) return false;
  return right.some((operand) => {
    const other = valueIn(operand, scope);
    return other !== undefined && ACCEPTS[operator](compareValues(value, other, tolerance));
  });
}

/** Undefined when it depends on the least or the greatest of no rows. */
export function valueIn(operand: Operand, scope: Scope): Value | undefined {
  switch (operand.kind) {
    case "constant":
      return operand.value;
    case "column":
      return rowWith(operand.column.table, scope).value(operand.column);
    case "count":
      return numberValue(new Big(scope.rowsOf(operand.table).length));
    case "sum":
    case "min":
    case "max":
      return aggregateOf(scope.rowsOf(operand.column.table))(operand);
    default: {
      const [a, b] = operand.operands.map((inner) => valueIn(inner, scope));
      if (!a || !b) return undefined;
      // The reader has checked the types.
      if (operand.kind === "days") return numberValue(new Big((b as TimeValue).day - (a as TimeValue).day));
      return numberValue((a as NumberValue).number[operand.kind]((b as NumberValue).number));
    }
  }
}

export function rowWith(table: Table, { row, partner }: Scope): AnyRow {
  return table === row.table ? row : (partner as AnyRow);
}

/** The same for two rows exactly when they agree in all of the columns. */
export function keyIn(row: AnyRow, columns: readonly Column[]): string {
  const keys = columns.map((column) => keyOf(row.value(column)));
  return keys.length === 1 ? (keys[0] as string) : JSON.stringify(keys);
}

type Aggregate = Extract<Operand, { kind: "sum" | "min" | "max" }>;

/** Remembered, because many rows can share one list of partners. */
const aggregateOf: (rows: readonly AnyRow[]) => (operand: Aggregate) => NumberValue | undefined = memoize(
  (rows) =>
    memoize(({ kind, column }) => {
      const values = rows.map((row) => row.value(column) as NumberValue);
      if (kind === "sum")
        return numberValue(values.reduce((sum, { number }) => sum.plus(number), new Big(0)));
      const beats = kind === "min" ? "lt" : "gt";
      return values.reduce<NumberValue | undefined>(
        (best, value) => (!best || value.number[beats](best.number) ? value : best),
        undefined,
      );
    }),
);
