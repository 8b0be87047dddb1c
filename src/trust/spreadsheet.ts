// Roots as records offices keep them: case id, root and an optional profile, as CSV or pasted cells.
import { InputError } from "../base/input-error.ts";
import { count, quote } from "../base/text.ts";
import { parseRoot, type RootRecord } from "./root.ts";
import { type Columns, columnsNamedBy, findTable, isRemark, looksLikeRoot, type Row } from "./table.ts";

export interface RowError {
  message: string;
  /** The case that the row names, which is listed although its root cannot be read. */
  caseId?: string;
}

export interface Spreadsheet {
  roots: RootRecord[];
  /** A bad row never stops the rest. */
  errors: RowError[];
  notes: string[];
}

/** What Excel makes of an id that it takes for a number, a date or a formula. */
const EXCEL_DAMAGE: readonly [RegExp, string][] = [
  [/^\d([.,]\d+)?E[+-]\d+$/i, "a rounded number"],
  [
    /^(\d{1,2}[-. ]+\p{L}{3}|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ]\d{2}|\d{1,2}[/.]\d{1,2}[/.]\d{4})$/iu,
    "a date",
  ],
  [/^#(#+|[A-Z/0]+[!?]|N\/A)$/, "an error value"],
];

/** Undefined when the text is no table of roots, even if it quotes one. */
export function readSpreadsheet(text: string, name: string): Spreadsheet | undefined {
  const table = findTable(text);
  if (!table) return undefined;
  const { titles, header, columns, body } = table;
  if (header) refuseRivalRoots(header, body, columns);
  const sheet: Spreadsheet = { roots: [], errors: [], notes: [] };
  if (titles > 0) sheet.notes.push(`Passed over ${count(titles, "title row")}.`);
  if (!header)
    sheet.notes.push(
      `Found no known headings: took column ${columns.caseId + 1} as the case id and column ${columns.root + 1} as the root.`,
    );
  for (const row of body) readRow(row, columns, name, sheet);
  if (sheet.roots.length + sheet.errors.length === 0)
    throw new InputError("The spreadsheet has headings but lists no case.");
  return sheet;
}

/** Two root columns, such as "Submitted root" and "Our root", are refused: trusting the wrong one would pass a forgery. */
function refuseRivalRoots({ cells: headings }: Row, rows: readonly Row[], { root, profile }: Columns): void {
  const saysRoot = (index: number): boolean => /root|merkle/i.test(headings[index] ?? "");
  const rival = [...headings.keys()].find(
    (index) =>
      index !== root &&
      index !== profile &&
      (saysRoot(index) || !saysRoot(root)) &&
      rows.some(({ cells }) => looksLikeRoot(cells[index] ?? "")),
  );
  if (rival !== undefined) {
    throw new InputError(
      `Both ${quote(headings[root] ?? "")} and ${quote(headings[rival] ?? "")} hold roots. Keep only the column from your own records.`,
    );
  }
}

function readRow({ number, cells }: Row, columns: Columns, name: string, sheet: Spreadsheet): void {
  const [caseId = "", root = "", profile = ""] = [columns.caseId, columns.root, columns.profile ?? -1].map(
    (index) => cells[index],
  );
  if (columnsNamedBy(cells) && !cells.some(looksLikeRoot)) return;
  if (isRemark(cells, caseId)) {
    sheet.notes.push(`Passed over row ${number}, which lists no case.`);
    return;
  }
  try {
    requireSoundId(caseId);
    if (root === "") throw new InputError(`The case ${quote(caseId)} has no root.`);
    const byDigest = looksLikeRoot(profile)
      ? { profileSha256: parseRoot(profile) }
      : { profileId: profile || undefined };
    sheet.roots.push({ caseId, root: parseRoot(root), ...byDigest, source: `${name}, row ${number}` });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    sheet.errors.push({ message: `Row ${number}: ${error.message}`, ...(caseId !== "" && { caseId }) });
  }
}

function requireSoundId(caseId: string): void {
  if (caseId === "") throw new InputError("The case id is empty.");
  const damage = EXCEL_DAMAGE.find(([pattern]) => pattern.test(caseId))?.[1];
  if (damage) {
    throw new InputError(
      `The case id ${quote(caseId)} looks like one that Excel has turned into ${damage}. Format the column as Text and enter the id again.`,
    );
  }
}
