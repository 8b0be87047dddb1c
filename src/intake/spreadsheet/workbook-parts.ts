// Prepares a workbook for read-excel-file, which checks no checksum and no size, reads hidden sheets
// like any other, and drops the currency and the leading zeros that a cell's format shows.
import { type Zippable, zipSync } from "fflate";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatNumber, fromUtf8Lossy, toUtf8 } from "../../base/text.ts";
import { listZip } from "../zip.ts";

export const WORKBOOK_PART = "xl/workbook.xml";
const STYLES_PART = "xl/styles.xml";

const HIDDEN_SHEET = /<(?:\w+:)?sheet\s[^<>]*\bstate=["'](?:veryH|h)idden["'][^<>]*>(?:<\/(?:\w+:)?sheet>)?/g;
const ROW_OR_CELL = /<(?:\w+:)?(?:row|c)\s[^<>]*>/g;
const NUMBER_CELL = /<c ([^<>]*[^<>/])>(?:<f[^<>]*\/>|<f[^<>]*>[^<>]*<\/f>)?<v>([\d.eE+-]+)<\/v>/g;
/** In a number format: `[$€-407]`, `"USD"` or a bare sign. `[$-409]` names only a language. */
const CURRENCY = /\[\$([^\]&-]+)[\]-]|&quot; ?([A-Z]{3}) ?&quot;|(?<!\[)([A-Z]{0,2}\p{Sc})/u;

export function* preparedWorkbook(bytes: Uint8Array): Job<{ archive: ArrayBuffer; hiddenSheets: number }> {
  const entries = listZip(bytes).filter(({ name }) => /\.xml(\.rels)?$/.test(name));
  if (entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.workbookBytes)
    throw new InputError("The workbook unpacks to more than the limit of 64 MB. Save the list as CSV.");
  const parts = new Map<string, string>();
  for (const { name, read } of entries) parts.set(name, fromUtf8Lossy(yield* read()));
  if ([...parts.values()].reduce((sum, xml) => sum + cellsSpannedBy(xml), 0) > LIMITS.workbookCells) {
    throw new InputError(
      `The workbook spans more than the limit of ${formatNumber(LIMITS.workbookCells)} cells. Save the list as CSV.`,
    );
  }
  const formats = formatsByStyle(parts.get(STYLES_PART) ?? "");
  const prepared: Zippable = {};
  for (const [name, xml] of parts)
    prepared[name] = toUtf8(name === WORKBOOK_PART ? xml.replace(HIDDEN_SHEET, "") : asShown(xml, formats));
  return {
    // The library would start a worker to inflate a large part. A stored part needs none.
    archive: zipSync(prepared, { level: 0 }).buffer as ArrayBuffer,
    hiddenSheets: parts.get(WORKBOOK_PART)?.match(HIDDEN_SHEET)?.length ?? 0,
  };
}

/** Excel keeps 15 digits, so a longer number is written in a form that shows the loss. */
export function textOfNumber(stored: string): string {
  const value = Number(Number(stored).toPrecision(15));
  return Math.abs(value) < 1e15 ? String(value) : value.toExponential().toUpperCase();
}

/** The library fills in every cell up to the last row and the last column that hold a value. */
function cellsSpannedBy(xml: string): number {
  let [lastRow, rows, columns] = [0, 0, 0];
  for (const [tag] of xml.matchAll(ROW_OR_CELL)) {
    const [, letters = "", row = "0"] = /\sr\s*=\s*["']([A-Z]*)([^"']*)/.exec(tag) ?? [];
    lastRow = Math.max(lastRow, Number(row) || 0);
    if (letters === "" || tag.endsWith("/>")) continue;
    rows = lastRow;
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return lastRow + rows * columns;
}

/** The number format of each cell style, where the workbook spells it out. */
function formatsByStyle(styles: string): (string | undefined)[] {
  const idOf = (tag: string): string | undefined => /numFmtId="(\d+)"/.exec(tag)?.[1];
  const codes = new Map(
    styles.match(/<numFmt [^<>]*/g)?.map((tag) => [idOf(tag), /formatCode="([^"]*)"/.exec(tag)?.[1]]),
  );
  const cellStyles = styles.slice(styles.indexOf("<cellXfs"), styles.indexOf("</cellXfs>"));
  return cellStyles.match(/<xf\b[^<>]*/g)?.map((tag) => codes.get(idOf(tag))) ?? [];
}

/** Turns a number into text where its format adds to its meaning: `12.5 €` or `000123`. */
function asShown(xml: string, formats: readonly (string | undefined)[]): string {
  return xml.replace(NUMBER_CELL, (cell: string, attributes: string, stored: string) => {
    const [place, style, type = "n"] = [/\br="(\w+)"/, /\bs="(\d+)"/, /\bt="(\w+)"/].map(
      (attribute) => attribute.exec(attributes)?.[1],
    );
    if (type !== "n" || !place) return cell;
    const format = formats[Number(style)] ?? "";
    const currency = CURRENCY.exec(format)?.slice(1).find(Boolean);
    const number = textOfNumber(stored);
    const isPadded = /^0{2,30}$/.test(format) && /^\d+$/.test(number);
    if (!currency && !isPadded) return cell;
    return `<c r="${place}" t="str"><v>${currency ? `${number} ${currency}` : number.padStart(format.length, "0")}</v>`;
  });
}
