// The values that head a case and join the queue: the rulebooks' `summary` columns.

import { maskValue } from "../../../a2a/secrets.ts";
import { memoize, unique } from "../../../base/collections.ts";
import { truncate } from "../../../base/text.ts";
import type { Context } from "../../../core/context.ts";
import { rowsOf, valueAs } from "../../../core/rules/rows.ts";
import type { Column } from "../../../core/rules/rulebook.ts";
import type { Value } from "../../../core/rules/values.ts";
import { QUEUE_COLUMN } from "../../../trust/tables/read.ts";

const LONGEST_VALUE = 200;

export interface SummaryValue {
  /** As rules name it: `claim.total`. */
  column: string;
  label: string;
  type: Column["type"];
  private: boolean;
  /** Each distinct value as it was hashed. Most columns have one. */
  values: string[];
}

export const summaryValuesOf: (context: Context) => SummaryValue[] = memoize((context) =>
  context.rulebooks
    .flatMap(({ summary }) => summary)
    .map((column) => ({
      column: column.name,
      label: column.label,
      type: column.type,
      private: column.private,
      values: unique(readableIn(context, column).map(({ text }) => text))
        .slice(0, QUEUE_COLUMN.mostValues)
        .map((text) => truncate(maskValue(column.pointer.steps, text), LONGEST_VALUE)),
    })),
);

/** Of an ambiguous cell, each of its values. */
export function readableIn(context: Context, column: Column): Value[] {
  return rowsOf(context, column.table).flatMap((row) => {
    const cell = row.cell(column);
    if (cell !== "ambiguous") return typeof cell === "string" ? [] : cell;
    return row.sourcesOf(column).flatMap(({ node }) => (node && valueAs(column, node)) ?? []);
  });
}
