// The cells of an Excel workbook, as the text that its keeper sees in them.
import readXlsxFile from "read-excel-file/universal";
import { InputError, messageOf } from "../../base/input-error.ts";
import type { Progress, Runner } from "../../base/job.ts";
import { archiveKind } from "../sniff.ts";
import { listZip } from "../zip.ts";
import type { Sheet } from "./spreadsheet.ts";
import { preparedWorkbook, textOfNumber, WORKBOOK_PART } from "./workbook-parts.ts";

const SHEET_WITHOUT_CELLS = /^xl\/(chart|dialog|macro)sheets\/[^/]+\.xml$/;

export interface Workbook {
  sheets: Sheet[];
  hiddenSheets: number;
}

export function isWorkbook(bytes: Uint8Array): boolean {
  return archiveKind(bytes) === "zip" && listZip(bytes).some(({ name }) => name === WORKBOOK_PART);
}

export async function readWorkbook(bytes: Uint8Array, runner: Runner, overall?: Progress): Promise<Workbook> {
  const { archive, hiddenSheets } = await runner.run(preparedWorkbook(bytes), overall);
  const sheets = await readXlsxFile(archive, { parseNumber: textOfNumber }).catch((error: unknown) => {
    // The library trips over some malformed parts, with a message about its own code.
    throw unreadableWorkbook(error instanceof TypeError ? "a part of it is malformed" : messageOf(error));
  });
  // A chart on a sheet of its own comes with no cells. So does a sheet whose part is lost.
  const withCells = sheets.filter(({ data }) => data !== undefined);
  const charts = listZip(bytes).filter(({ name }) => SHEET_WITHOUT_CELLS.test(name));
  if (withCells.length + charts.length < sheets.length)
    throw unreadableWorkbook("one of its sheets is missing");
  return {
    hiddenSheets,
    sheets: withCells.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((cells: unknown[], index) => ({
        number: index + 1,
        cells: cells.map(textOfCell),
        dates: [...cells.keys()].filter((column) => cells[column] instanceof Date),
      })),
    })),
  };
}

function unreadableWorkbook(cause: string): InputError {
  return new InputError(`The workbook cannot be read (${cause}). Save it again, or as CSV.`);
}

/** A date in a workbook has no time zone. The library reads it as UTC. */
function textOfCell(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  const minute = new Date(Math.round(cell.getTime() / 60_000) * 60_000);
  // Excel itself shows a date that is out of range as a row of these.
  if (Number.isNaN(minute.getTime())) return "###";
  return minute
    .toISOString()
    .replace(/T(00:00|(\d\d:\d\d)).*/, " $2")
    .trim();
}
