// Any table that an office keeps, as CSV or a workbook: its rows of cells, before anything is known of its columns.
import Papa from "papaparse";
import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Runner } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { count, fromUtf8, fromWindows1252 } from "../../base/text.ts";
import { asUtf8 } from "../encoding.ts";
import { archiveKind, beginsAsJson, documentKind } from "../sniff.ts";
import type { Sheet } from "./spreadsheet.ts";
import { cleanRows, type Row } from "./table.ts";
import { isWorkbook, readWorkbook } from "./workbook.ts";

export interface Sheets {
  /** A text is one sheet without a name. */
  sheets: Sheet[];
  notes: string[];
}

/** A comma comes last, because it also stands in numbers and in prose. */
const SEPARATORS: readonly string[] = ["\t", ";", "|", ","];
const OPENING_ROWS = 200;

export async function readAnyTable(bytes: Uint8Array, runner: Runner): Promise<Sheets> {
  if (isWorkbook(bytes)) {
    const { sheets, hiddenSheets } = await readWorkbook(bytes, runner);
    return {
      sheets: sheets.map(({ name, rows }) => ({ name, rows: cleanRows(rows) })),
      notes: hiddenSheets > 0 ? [`Passed over ${count(hiddenSheets, "hidden sheet")}.`] : [],
    };
  }
  if (bytes.length > LIMITS.workbookBytes)
    throw new InputError("The table is larger than the limit of 128 MB.");
  const other = archiveKind(bytes) ? "an archive" : beginsAsJson(bytes) ? "JSON" : documentKind(bytes);
  if (other) throw new InputError(`This is ${other}. Give the table as CSV, or as an .xlsx workbook.`);
  const { text, notes } = decoded(asUtf8(bytes).bytes);
  return { sheets: [{ name: "", rows: rowsIn(text) }], notes };
}

/** Excel's plain "CSV" is in the Windows code page. */
function decoded(bytes: Uint8Array): { text: string; notes: string[] } {
  try {
    return { text: fromUtf8(bytes), notes: [] };
  } catch {
    return { text: fromWindows1252(bytes), notes: ["It is not UTF-8, and was read as Windows-1252."] };
  }
}

function rowsIn(text: string): Row[] {
  const lines = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const zeroAt = lines.indexOf("\0");
  if (zeroAt >= 0)
    throw new InputError(
      `Line ${lines.slice(0, zeroAt).split("\n").length} holds a zero byte (NUL). Remove it.`,
    );
  const { data, errors } = Papa.parse<string[]>(lines, { delimiter: separatorOf(lines), newline: "\n" });
  // An open quotation mark takes the rows after it into one cell, where no rule would find them.
  if (errors[0])
    throw new InputError(
      `Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is not closed at the end of its cell.`,
    );
  return cleanRows(data.map((cells, index) => ({ number: index + 1, cells })));
}

/** The one that splits the most rows into the same number of cells. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: OPENING_ROWS });
    const split = data.filter((cells) => cells.length > 1);
    return Math.max(0, ...[...groupBy(split, ({ length }) => length).values()].map(({ length }) => length));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] as string;
}
