// A private value stays private whichever column reads it, so the mark spreads to every column that may hold it.

import { addTo, groupBy, memoize } from "../../../base/collections.ts";
import { type JsonPath, pointerTo } from "../../../json/pointer.ts";
import type { Column, Rule, Table } from "./rulebook.ts";

export function spreadPrivacy(tables: readonly Table[], rules: readonly Rule[]): void {
  const columns = tables.flatMap((table) => table.columns);
  const groupsOf = new Map<Column, (readonly Column[])[]>();
  for (const group of [...groupBy(columns, fieldOfColumn).values(), ...rules.flatMap(equatedIn)])
    for (const column of group) addTo(groupsOf, column, group);
  const reached = new Set(
    columns.filter((column) => column.private).flatMap((one) => groupsOf.get(one) ?? []),
  );
  // A set's loop also visits what is added during it.
  for (const group of reached)
    for (const column of group) {
      column.private = true;
      for (const next of groupsOf.get(column) ?? []) reached.add(next);
    }
}

/**
 * An event type, then the members that lead to a value in its content: `invoice/lines/amount`. Positions in
 * lists are left out, and a field of the event itself starts with `@`.
 */
export function fieldName(type: string, root: "event" | "data", steps: JsonPath): string {
  const [first, ...rest] = steps.map(String).filter((step) => !/^\d+$/.test(step));
  if (first === undefined) return pointerTo([type]).slice(1);
  if (root === "event" && first === "payload") return fieldName(type, "data", rest);
  return pointerTo([type, root === "event" ? `@${first}` : first, ...rest]).slice(1);
}

/** The same for all paths to one field: through `/data` or `/event/payload`, and through `each` or a position. */
export const fieldOfColumn: (column: Column) => string = memoize((column) => {
  const { root, steps } = routeOf(column);
  return fieldName(column.table.eventType, root, steps);
});

/** Where the column's values lie, with the way to its table's list included. */
export function routeOf({ table: { each }, pointer }: Column): { root: "event" | "data"; steps: string[] } {
  const [start, ...rest] = pointer.root === "item" && each ? [each, pointer] : [pointer];
  return {
    root: start.root === "event" ? "event" : "data",
    steps: [start, ...rest].flatMap(({ steps }) => steps),
  };
}

function equatedIn(rule: Rule): readonly (readonly Column[])[] {
  if (rule.form !== "each") return rule.form === "same" ? [rule.columns] : [];
  const equations = [...rule.when, ...rule.require].filter(
    ({ operator }) => operator === "=" || operator === "!=",
  );
  return [
    ...rule.on,
    ...equations.map(({ left, right }) =>
      [left, ...right].flatMap((side) => (side.kind === "column" ? side.column : [])),
    ),
  ];
}
