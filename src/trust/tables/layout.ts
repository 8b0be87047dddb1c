// Finds a table's heading row and its body, among titles, repeated headings and totals.
import { InputError } from "../../base/input-error.ts";
import { comparableText, listOf, quote } from "../../base/text.ts";
import type { Sheet } from "../../intake/spreadsheet/spreadsheet.ts";
import type { Row } from "../../intake/spreadsheet/table.ts";

export interface Layout {
  header: Row;
  body: Row[];
  /** The totals and notes under the last row. */
  footer: Row[];
}

const OPENING_ROWS = 50;
/** Strict, since a row that is taken for a total is lost to the rules. "Total Care Ltd" is a provider. */
const FOOTER = /^((grand )?(totals?|sum):?$|(source|notes?):|# |```)/i;

export function headingKey(heading: string): string {
  return comparableText(heading).replace(/\s+/g, " ").toLowerCase();
}

function filledIn({ cells }: Row): number {
  return cells.filter(Boolean).length;
}

/** Undefined if the sheet has no row with all of these headings. */
export function layoutWith({ rows }: Sheet, headings: readonly string[]): Layout | undefined {
  const header = rows
    .slice(0, OPENING_ROWS)
    .find(({ cells }) => headings.every((heading) => cells.map(headingKey).includes(headingKey(heading))));
  return header && layoutFrom(header, rows);
}

/** For an editor, which knows no heading yet: the first of the fullest rows. */
export function likelyLayout({ rows }: Sheet): Layout | undefined {
  const opening = rows.slice(0, OPENING_ROWS);
  const most = Math.max(...opening.map(filledIn));
  const header = opening.find((row) => filledIn(row) === most);
  return header && layoutFrom(header, rows);
}

function layoutFrom(header: Row, rows: readonly Row[]): Layout {
  const below = rows
    .slice(rows.indexOf(header) + 1)
    .filter(({ cells }) => !header.cells.every((heading, index) => heading === (cells[index] ?? "")));
  // A total leaves some column blank, unless there is only its label and its amount.
  const isFooter = (row: Row): boolean =>
    FOOTER.test(row.cells.find(Boolean) ?? "") && filledIn(row) < Math.max(filledIn(header), 3);
  const end = below.findLastIndex((row) => !isFooter(row)) + 1;
  return { header, body: below.slice(0, end), footer: below.slice(end) };
}

export function positionOf(heading: string, { header }: Layout): number {
  const keys = header.cells.map(headingKey);
  const position = keys.indexOf(headingKey(heading));
  if (position !== keys.lastIndexOf(headingKey(heading)))
    throw new InputError(`Row ${header.number} has the heading ${quote(heading)} twice. Rename one of them.`);
  return position;
}

/** In a text, an unquoted separator moves every later cell into the wrong column. */
export function refuseShiftedCells({ header, body }: Layout): void {
  const shifted = body.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (shifted)
    throw new InputError(
      `Row ${shifted.number} has more cells than there are headings. Put a cell that holds the separator in quotation marks.`,
    );
}

export function missingHeadings(sheets: readonly Sheet[], headings: readonly string[]): InputError {
  const lacking = (row: Row): string[] =>
    headings.filter((heading) => !row.cells.map(headingKey).includes(headingKey(heading)));
  const [nearest] = sheets
    .flatMap((sheet) => [likelyLayout(sheet)?.header ?? [], sheet.rows.slice(0, OPENING_ROWS)].flat())
    .sort((a, b) => lacking(a).length - lacking(b).length);
  if (!nearest) return new InputError("The table is empty. It needs at least its row of headings.");
  return new InputError(
    `The table lacks the heading ${listOf(lacking(nearest).map(quote), 8)}. Row ${nearest.number} has ${listOf(nearest.cells.filter(Boolean).map(quote), 12)}.`,
  );
}
