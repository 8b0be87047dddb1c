// The name of a field, by which a finding says what is private and a reviewer chooses what to show.

import { memoize } from "../../base/collections.ts";
import { type JsonPath, pointerTo } from "../../json/pointer.ts";
import type { Column } from "./rulebook.ts";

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
  const { reference, eventType } = column.table;
  return fieldName(reference === undefined ? eventType : `table ${reference}`, root, steps);
});

/** Where the column's values lie, with the way to its table's list included. */
export function routeOf({ table: { each }, pointer }: Column): { root: "event" | "data"; steps: string[] } {
  if (pointer.root === "party") return { root: "event", steps: ["organization"] };
  const [start, ...rest] = pointer.root === "item" && each ? [each, pointer] : [pointer];
  return {
    root: start.root === "event" ? "event" : "data",
    steps: [start, ...rest].flatMap(({ steps }) => steps),
  };
}
