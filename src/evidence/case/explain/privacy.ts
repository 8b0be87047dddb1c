// The names of a case's fields, and which of them the rulebooks mark private.

import { memoize, unique } from "../../../base/collections.ts";
import type { Context } from "../../../core/context.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import type { Column } from "../../../core/rules/rulebook/rulebook.ts";
import { type JsonPath, pointerTo } from "../../../json/pointer.ts";
import { readableIn } from "./summary-values.ts";

/** A shorter value, such as a lab result of 7.0, turns up in other fields by chance. */
const SHORTEST_TRACED = 4;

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

export function fieldOfColumn({ table: { eventType, each }, pointer }: Column): string {
  const [root, steps] =
    pointer.root === "item" && each
      ? [each.root, [...each.steps, ...pointer.steps]]
      : [pointer.root, pointer.steps];
  return fieldName(eventType, root === "event" ? "event" : "data", steps);
}

export interface Privacy {
  /** Those marked private, and those that a rule equates with them. */
  columns: readonly Column[];
  /** Whether the field is a private column, or lies inside one. */
  coversField(field: string): boolean;
  /** Whether the text repeats a private value, as the member id does in a record that no table reads. */
  occursIn(text: string): boolean;
}

/** An organization is read from `organization`, or else from `actor`. */
export function organizationField({ node }: CaseEvent): string {
  return node.get("organization")?.string ? "organization" : "actor";
}

export function hasPrivateOrganization(context: Context, event: CaseEvent): boolean {
  return privacyOf(context).coversField(fieldName(event.type, "event", [organizationField(event)]));
}

export const privacyOf: (context: Context) => Privacy = memoize((context) => {
  const columns = context.rulebooks
    .flatMap(({ tables }) => tables)
    .flatMap((table) => table.columns)
    .filter((column) => column.private);
  const fields = columns.map(fieldOfColumn);
  const values = unique(
    columns.flatMap((column) => readableIn(context, column)).map(({ text }) => text),
  ).filter((text) => text.length >= SHORTEST_TRACED);
  return {
    columns,
    coversField: (field: string): boolean => fields.some((one) => `${field}/`.startsWith(`${one}/`)),
    occursIn: (text: string): boolean => values.some((value) => text.includes(value)),
  };
});
