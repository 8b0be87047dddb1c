// Which of a case's fields the rulebooks mark private, and the values that lie in them.

import { lazy, memoize, unique } from "../../../base/collections.ts";
import type { Context } from "../../../core/context.ts";
import { answerIn } from "../../../core/format/contents.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { fieldName, fieldOfColumn, routeOf } from "../../../core/rules/field-names.ts";
import type { Column, Rulebook } from "../../../core/rules/rulebook.ts";
import { textOf } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type Audience, OFFICE } from "../../../report/audience.ts";
import { type Mask, maskOf } from "../../../report/mask.ts";

/** What one audience may not read of one case. */
export interface Privacy {
  /** Those marked private, and those that a rule equates with them. */
  columns: readonly Column[];
  values(): readonly string[];
  mask: Mask;
  /** Whether the field is one of those columns, or lies inside one. */
  coversField(field: string): boolean;
  /** Whether the text repeats one of those values, as the member id does in a record that no table reads. */
  occursIn(text: string): boolean;
}

export function privacyOf(context: Context, audience: Audience = OFFICE): Privacy {
  return privacyByAudience(context)(audience);
}

const privacyByAudience: (context: Context) => (audience: Audience) => Privacy = memoize((context) =>
  memoize((audience) => {
    const marked = markedColumns(context.rulebooks);
    const columns = hiddenFrom(audience, marked);
    const valuesIn = (some: readonly Column[]): string[] =>
      some.flatMap((column) => valuesOf(context, column));
    const values = lazy(() => {
      // A value that is shown in one field is no secret in another.
      const shown = new Set(
        columns.length > 0 ? valuesIn(marked.filter((column) => !columns.includes(column))) : [],
      );
      return unique(valuesIn(columns)).filter((value) => !shown.has(value));
    });
    return privacyWith(columns, values);
  }),
);

function hiddenFrom(audience: Audience, marked: readonly Column[]): Column[] {
  return marked.filter((column) => !audience.seesField(fieldOfColumn(column)));
}

function markedColumns(rulebooks: readonly Rulebook[]): Column[] {
  return rulebooks
    .flatMap(({ tables, references }) => [...tables, ...references])
    .flatMap((table) => table.columns)
    .filter((column) => column.private);
}

function privacyWith(columns: readonly Column[], values: () => readonly string[]): Privacy {
  const fields = columns.map(fieldOfColumn);
  const masker = lazy(() => maskOf(values()));
  const mask: Mask = (text) => masker()(text);
  return {
    columns,
    values,
    mask,
    coversField: (field: string): boolean => fields.some((one) => `${field}/`.startsWith(`${one}/`)),
    occursIn: (text: string): boolean => mask(text) !== text,
  };
}

/** The same from the values alone, with no hold on the case. */
export function privacyOver(
  values: readonly string[],
  rulebooks: readonly Rulebook[],
  audience: Audience,
): Privacy {
  return privacyWith(hiddenFrom(audience, markedColumns(rulebooks)), () => values);
}

/** A rule reads only what the root covers. A value is as private in an altered exchange, or in an amended record. */
function valuesOf({ byType }: Context, column: Column): string[] {
  const { root, steps } = routeOf(column);
  const startsIn = ({ node, exchanges }: CaseEvent): (JsonNode | undefined)[] =>
    root === "event"
      ? [node]
      : [node.get("payload"), ...exchanges.flatMap(answerIn).map((part) => part.node)];
  const names = steps.filter((step) => !/^\d+$/.test(step));
  return (byType.get(column.table.eventType) ?? [])
    .flatMap(startsIn)
    .flatMap((start) => scalarsAt(start, names));
}

/** Like a field's name, this passes over positions in lists. */
function scalarsAt(start: JsonNode | undefined, names: readonly string[]): string[] {
  const found: string[] = [];
  const waiting = start ? [{ node: start, depth: 0 }] : [];
  for (const { node, depth } of waiting) {
    const name = names[depth];
    if (node.type === "array" || (node.isContainer && name === undefined))
      for (const [, child] of node.children()) waiting.push({ node: child, depth });
    else if (name !== undefined) {
      const member = node.member(name);
      if (member) waiting.push({ node: member, depth: depth + 1 });
    } else if (node.type !== "null" && node.type !== "boolean") found.push(textOf(node));
  }
  return found;
}

/** An organization is read from `organization`, or else from `actor`. */
export function hidesOrganization({ coversField }: Privacy, { type, node }: CaseEvent): boolean {
  return coversField(fieldName(type, "event", [node.get("organization")?.string ? "organization" : "actor"]));
}
