// Finds a case by a value in any column of its rulebooks. It is for the reviewer's screen, so private columns count.
import { maskValue } from "../../../a2a/secrets.ts";
import { memoize, unique } from "../../../base/collections.ts";
import { truncate } from "../../../base/text.ts";
import type { Context } from "../../../core/context.ts";
import { rowsOf } from "../../../core/rules/rows.ts";
import type { Column } from "../../../core/rules/rulebook.ts";
import { textOf } from "../../../json/compare.ts";

const LONGEST_VALUE = 80;

/** The first value that holds the text, after its column's label: "Accession: ACC-9-0". */
export function valueHolding(context: Context, text: string): string | undefined {
  const wanted = text.toLowerCase();
  for (const [column, values] of valuesByColumn(context)) {
    const value = values.find((one) => one.toLowerCase().includes(wanted));
    if (value !== undefined) return `${column.label}: ${truncate(value, LONGEST_VALUE)}`;
  }
  return undefined;
}

const valuesByColumn: (context: Context) => [Column, string[]][] = memoize((context) =>
  context.rulebooks
    .flatMap(({ tables }) => tables.flatMap(({ columns }) => columns))
    .map((column) => [column, unique(valuesIn(context, column))]),
);

function valuesIn(context: Context, column: Column): string[] {
  return rowsOf(context, column.table)
    .flatMap((row) => row.sourcesOf(column))
    .flatMap(({ node }) => (node && !node.isContainer ? maskValue(column.pointer.steps, textOf(node)) : []));
}
