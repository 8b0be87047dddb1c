// The visible sheets of an Excel workbook, as the text that its keeper sees in them.
import { getFormatFromId } from "numfmt";
import { InputError } from "../../base/input-error.ts";
import type { Job, Progress, Runner } from "../../base/job.ts";
import { quote } from "../../base/text.ts";
import { archiveKind, isLockedOfficeFile } from "../sniff.ts";
import { listZip } from "../zip.ts";
import { type CellFormat, cellFormat } from "./cell-format.ts";
import { OfficePackage, type Relationship, unreadableWorkbook } from "./office-package.ts";
import type { Sheet } from "./spreadsheet.ts";
import { SheetReader } from "./worksheet.ts";

const WORKBOOK_PART = /(^|\/)(workbook[^/]*|worksheets\/[^/]+)\.xml$/i;
const SHEET_WITHOUT_CELLS = /(chart|dialog|macro)sheet$/i;

export interface Workbook {
  sheets: Sheet[];
  hiddenSheets: number;
}

interface Contents {
  /** The visible sheets: each one's name, by the id of its relationship. */
  names: Map<string | undefined, string>;
  hiddenSheets: number;
  countsFrom1904: boolean;
}

/** A file with a password does not show whether it is one, and may be. */
export function isWorkbook(bytes: Uint8Array): boolean {
  if (archiveKind(bytes) !== "zip") return isLockedOfficeFile(bytes);
  return listZip(bytes).some(({ name }) => WORKBOOK_PART.test(name));
}

export function readWorkbook(bytes: Uint8Array, runner: Runner, overall?: Progress): Promise<Workbook> {
  return runner.run(workbookIn(bytes), overall);
}

function* workbookIn(bytes: Uint8Array): Job<Workbook> {
  if (isLockedOfficeFile(bytes))
    throw new InputError("It is protected by a password. Save a copy without one, as .xlsx or CSV.");
  const file = new OfficePackage(bytes);
  const partOfType = (all: ReadonlyMap<unknown, Relationship>, wanted: string): string | undefined =>
    [...all.values()].find(({ type, part }) => type === wanted && file.has(part))?.part;
  const main = partOfType(yield* file.relationshipsOf(""), "officeDocument") ?? "xl/workbook.xml";
  const { names, hiddenSheets, countsFrom1904 } = yield* contentsOf(file, main);
  const related = yield* file.relationshipsOf(main);
  const reader = new SheetReader(file, yield* formatsIn(file, partOfType(related, "styles"), countsFrom1904));
  const strings = partOfType(related, "sharedStrings");
  if (strings) yield* reader.readSharedStrings(strings);
  const sheets = new Map<string, Sheet>();
  for (const [id, name] of names) {
    const { type = "", part = "" } = related.get(id) ?? {};
    if (SHEET_WITHOUT_CELLS.test(type)) continue;
    if (type !== "worksheet" || !file.has(part) || sheets.has(part)) throw missingSheet(name);
    sheets.set(part, { name, rows: yield* reader.rowsOf(name, part) });
  }
  return { sheets: [...sheets.values()], hiddenSheets };
}

function missingSheet(name: string): InputError {
  return unreadableWorkbook(`the sheet ${quote(name)} is missing`);
}

function* contentsOf(file: OfficePackage, main: string): Job<Contents> {
  const contents: Contents = { names: new Map(), hiddenSheets: 0, countsFrom1904: false };
  yield* file.read(main, {
    open: (element, attribute, parent) => {
      // An extension may have a `workbookPr` of its own.
      if (element === "workbookPr" && parent === "workbook")
        contents.countsFrom1904 = /^(1|true)$/i.test(attribute("date1904")?.trim() ?? "");
      if (element !== "sheet" || parent !== "sheets") return;
      const [id, name = ""] = [attribute("id"), attribute("name")];
      if (/hidden/i.test(attribute("state") ?? "")) contents.hiddenSheets++;
      else if (contents.names.has(id)) throw missingSheet(name);
      else contents.names.set(id, name);
    },
  });
  return contents;
}

/** Gives the number format of each cell style. */
function* formatsIn(
  file: OfficePackage,
  styles: string | undefined,
  countsFrom1904: boolean,
): Job<(style: number) => CellFormat> {
  const codes = new Map<number, string | undefined>();
  const idsByStyle: number[] = [];
  if (styles) {
    yield* file.read(styles, {
      open: (element, attribute, parent) => {
        if (element === "xf" && parent === "cellXfs") idsByStyle.push(Number(attribute("numFmtId") ?? 0));
        if (element === "numFmt" && parent === "numFmts")
          codes.set(Number(attribute("numFmtId")), attribute("formatCode"));
      },
    });
  }
  const formats = new Map<number, CellFormat>();
  return (style) => {
    const id = idsByStyle[style] || 0;
    const format = formats.get(id) ?? cellFormat(codes.get(id) || getFormatFromId(id), countsFrom1904);
    formats.set(id, format);
    return format;
  };
}
