// The rows that a rulebook's reference table has in the reviewer's file.
import { memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { listOf, quote } from "../../base/text.ts";
import { ReferenceRow } from "../../core/rules/reference.ts";
import { type Column, defaultOf, type Table } from "../../core/rules/rulebook.ts";
import { type Value, valueOfText } from "../../core/rules/values.ts";
import type { Sheet } from "../../intake/spreadsheet/spreadsheet.ts";
import { readCells } from "./cells.ts";
import type { WholeTable } from "./given.ts";
import { type Layout, layoutWith, missingHeadings, positionOf, refuseShiftedCells } from "./layout.ts";

/** How the queue's CSV heads a rulebook's column, and how it writes the several values that one case has there. */
export const QUEUE_COLUMN = { prefix: "rulebook: ", between: "; ", mostValues: 20 } as const;

type Values = (Value | undefined)[];

export function headingOf({ pointer }: Column): string {
  return pointer.steps[0] as string;
}

/** Every sheet that has the headings is read, as one list. `named` are the columns that a rule reads. */
export function readReference(
  { source, sheets }: WholeTable,
  table: Table,
  named: ReadonlySet<Column>,
): { rows: ReferenceRow[]; notes: string[] } {
  const headings = table.columns.map(headingOf);
  const layouts = sheets.map((sheet) => layoutWith(sheet, headings));
  if (!layouts.some(Boolean)) throw missingHeadings(sheets, headings);
  const notes: string[] = [];
  const rows = sheets.flatMap((one, index) => {
    const layout = layouts[index];
    const sheet = sheets.length > 1 ? one.name : undefined;
    const onSheet = sheet === undefined ? "" : `Sheet ${quote(sheet)}. `;
    if (!layout) notes.push(`${onSheet}Passed over, as it lacks one of ${listOf(headings.map(quote), 8)}.`);
    for (const { number } of layout?.footer ?? [])
      notes.push(`${onSheet}Passed over row ${number}, as a total or a note.`);
    try {
      return (layout ? rowsIn(one, layout, table, named) : []).map(
        ({ number, values }) => new ReferenceRow(table, { source, sheet, number }, values),
      );
    } catch (error) {
      throw error instanceof InputError ? new InputError(onSheet + error.message) : error;
    }
  });
  // An export that went wrong has only its headings, and a rule that rules rows out would pass in silence.
  if (rows.length === 0) notes.push("The table has no row under its headings, so nothing matches it.");
  return { rows, notes };
}

function rowsIn(
  sheet: Sheet,
  layout: Layout,
  { columns }: Table,
  named: ReadonlySet<Column>,
): { number: number; values: Values }[] {
  if (sheet.name === "") refuseShiftedCells(layout);
  const read = columns.map((column) => valuesUnder(column, sheet, layout));
  const needed = columns.filter((column) => named.has(column) && !column.optional);
  const listed = columns.filter(
    (column) =>
      named.has(column) && column.type === "text" && headingOf(column).startsWith(QUEUE_COLUMN.prefix),
  );
  return layout.body.flatMap(({ number }, position) => {
    const values = columns.map((column) => read[column.index]?.[position] ?? defaultOf(column));
    const blank = needed.find(({ index }) => !values[index]);
    if (blank)
      throw new InputError(
        `Row ${number} has nothing under ${quote(headingOf(blank))}. Fill it in, or make the column optional or give it a default.`,
      );
    return eachValueOf(values, listed, number).map((one) => ({ number, values: one }));
  });
}

/** The editor tries a new rulebook after every change, on columns that it has read before. */
const columnsRead: (sheet: Sheet) => Map<string, Values> = memoize(() => new Map());

function valuesUnder(column: Column, sheet: Sheet, layout: Layout): Values {
  const { type, unit, table } = column;
  const heading = headingOf(column);
  const position = positionOf(heading, layout);
  const alike = table.columns
    .filter((other) => other.type === type)
    .map((other) => positionOf(headingOf(other), layout));
  const neighbours = (): string[] =>
    layout.body.flatMap(({ cells }) => alike.map((index) => cells[index] ?? ""));
  const key = JSON.stringify([layout.header.number, position, alike, type, unit, table.utcOffset]);
  const values =
    columnsRead(sheet).get(key) ??
    readCells(
      layout.body.map(({ number, cells, dates }) => ({
        number,
        text: cells[position] ?? "",
        isDate: dates?.includes(position) ?? false,
      })),
      { heading, type, unit, utcOffset: table.utcOffset, isInWorkbook: sheet.name !== "", neighbours },
    );
  columnsRead(sheet).set(key, values);
  return values;
}

/** A case in the queue's CSV may have five accessions in one cell. It is a row for each of them. */
function eachValueOf(values: Values, listed: readonly Column[], number: number): Values[] {
  const [column, another] = listed.filter(({ index }) => values[index]?.text.includes(QUEUE_COLUMN.between));
  if (!column) return [values];
  if (another)
    throw new InputError(
      `Row ${number} has several values under both ${quote(headingOf(column))} and ${quote(headingOf(another))}, and does not show which belong together.`,
    );
  const texts = values[column.index]?.text.split(QUEUE_COLUMN.between) ?? [];
  if (texts.length >= QUEUE_COLUMN.mostValues)
    throw new InputError(
      `Row ${number} has ${texts.length} values under ${quote(headingOf(column))}, and the queue lists no more of one case. Give each of that case's values a row of its own.`,
    );
  return texts.map((text) => values.with(column.index, valueOfText(text, "text", undefined)));
}
