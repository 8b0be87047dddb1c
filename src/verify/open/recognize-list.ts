// A text or a workbook → the list of roots that it is, if it is one.
import { InputError } from "../../base/input-error.ts";
import type { Progress, Runner } from "../../base/job.ts";
import { count, fromUtf8, fromWindows1252 } from "../../base/text.ts";
import type { PlainFile } from "../../intake/files.ts";
import { readSheets, readSpreadsheet, type Spreadsheet } from "../../intake/spreadsheet/spreadsheet.ts";
import { isWorkbook, readWorkbook } from "../../intake/spreadsheet/workbook.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { Content } from "./content.ts";
import { isNamedJson } from "./recognize-json.ts";

const LARGEST_SPREADSHEET = 32 * 1024 * 1024;
const NAMED_TABLE = /\.[ct]sv$/i;

export function recognizeTable(
  name: string,
  bytes: Uint8Array,
  diagnostics: Diagnostics,
): Content | undefined {
  // A file that calls itself JSON deserves to be told where it stops being JSON.
  if (isNamedJson(name) || bytes.length > LARGEST_SPREADSHEET) return undefined;
  const zeroAt = bytes.indexOf(0);
  if (zeroAt >= 0 && !NAMED_TABLE.test(name)) return undefined;
  try {
    if (zeroAt >= 0) {
      const line = fromWindows1252(bytes.subarray(0, zeroAt)).split("\n").length;
      throw new InputError(
        `Line ${line} holds a zero byte (NUL), as some exports leave. Remove it, or save the list as .xlsx.`,
      );
    }
    const list = readSpreadsheet(decodeTable(name, bytes, diagnostics), name);
    return list && asTrust(list, name, diagnostics);
  } catch (error) {
    return asUnreadable("a table", error);
  }
}

/** For a file that `recognize` took for none of ours. */
export async function recognizeWorkbook(
  { name, bytes }: PlainFile,
  diagnostics: Diagnostics,
  runner: Runner,
  overall: Progress | undefined,
): Promise<Content | undefined> {
  try {
    if (!isWorkbook(bytes)) return undefined;
    const { sheets, hiddenSheets } = await readWorkbook(bytes, runner, overall);
    const list = readSheets(sheets, name);
    if (!list) {
      const description = `a workbook with no list of roots${hiddenSheets > 0 ? " on a visible sheet" : ""}`;
      return { role: "other", description, isJson: false };
    }
    if (hiddenSheets > 0) list.notes.push(`Passed over ${count(hiddenSheets, "hidden sheet")}.`);
    return asTrust(list, name, diagnostics);
  } catch (error) {
    return asUnreadable("a workbook", error);
  }
}

function asTrust({ roots, errors, notes }: Spreadsheet, name: string, diagnostics: Diagnostics): Content {
  for (const note of notes) diagnostics.note(name, "tolerated", note);
  return { role: "trust", stated: { roots, badRows: errors.map((error) => ({ input: name, ...error })) } };
}

/** It may be a case's document, so the fault counts only if the file was given as trust. */
function asUnreadable(what: string, error: unknown): Content {
  if (!(error instanceof InputError)) throw error;
  const description = `${what} that cannot be read as a list of roots`;
  return { role: "other", description, isJson: false, faultAsTrust: error.message };
}

/** Excel's plain "CSV" is in the Windows code page. No hash is taken over a table's text. */
function decodeTable(name: string, bytes: Uint8Array, diagnostics: Diagnostics): string {
  try {
    return fromUtf8(bytes);
  } catch {
    if (NAMED_TABLE.test(name))
      diagnostics.note(name, "tolerated", "It is not UTF-8, and was read as Windows-1252.");
    return fromWindows1252(bytes);
  }
}
