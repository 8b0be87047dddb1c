// Roots as records offices keep them: case id, root and an optional profile, as CSV or pasted cells.
import Papa from "papaparse";
import { InputError } from "../base/input-error.ts";
import { count, quote } from "../base/text.ts";
import { parseRoot, type RootRecord } from "./root.ts";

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

interface Row {
  number: number;
  cells: string[];
}

interface Columns {
  caseId: number;
  root: number;
  profile: number | undefined;
}

const SEPARATORS: readonly string[] = [",", ";", "\t", "|", " "];

/** What Excel makes of an id that it takes for a number, a date or a formula. */
const EXCEL_DAMAGE: readonly [RegExp, string][] = [
  [/^\d([.,]\d+)?E[+-]\d+$/i, "a rounded number"],
  [
    /^(\d{1,2}[-. ]+\p{L}{3}|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ]\d{2}|\d{1,2}[/.]\d{1,2}[/.]\d{4})$/iu,
    "a date",
  ],
  [/^#(#+|[A-Z/0]+[!?]|N\/A)$/, "an error value"],
];

/** Undefined when the text has no root in any cell and no heading for one, so is no such table. */
export function readSpreadsheet(text: string, name: string): Spreadsheet | undefined {
  const rows = splitRows(text);
  const firstData = rows.findIndex(({ cells }) => cells.some(looksLikeRoot));
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  const header = above.findLast(({ cells }) => columnsNamedBy(cells));
  const first = rows[firstData];
  const columns = header ? columnsNamedBy(header.cells) : first && columnsSeenIn(first);
  if (!columns) return undefined;
  if (header) refuseRivalRoots(header, rows, columns);
  const start = header ? rows.indexOf(header) + 1 : firstData;
  const sheet: Spreadsheet = { roots: [], errors: [], notes: [] };
  const titles = header ? start - 1 : start;
  if (titles > 0) sheet.notes.push(`Passed over ${count(titles, "title row")}.`);
  if (!header)
    sheet.notes.push(
      `Found no known headings: took column ${columns.caseId + 1} as the case id and column ${columns.root + 1} as the root.`,
    );
  for (const row of rows.slice(start)) readRow(row, columns, name, sheet);
  if (sheet.roots.length + sheet.errors.length === 0)
    throw new InputError("The spreadsheet has headings but lists no case.");
  return sheet;
}

/** The right separator is the one that leaves most roots in a cell of their own beside another cell. */
function splitRows(text: string): Row[] {
  const lines = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const attempts = SEPARATORS.map((delimiter) => {
    const rows = Papa.parse<string[]>(lines, { delimiter, newline: "\n" })
      .data.map((cells, index) => ({ number: index + 1, cells: cells.map(cleanCell) }))
      .filter(({ cells }) => cells.some(Boolean));
    const split = rows.filter(
      ({ cells }) =>
        cells.length > 1 && (cells.some(looksLikeRoot) || (delimiter !== " " && columnsNamedBy(cells))),
    );
    return { rows, score: split.length };
  });
  return attempts.reduce((best, attempt) => (attempt.score > best.score ? attempt : best)).rows;
}

/** Undoes the ways of forcing Excel to keep text as text, and quotes that follow a space. */
function cleanCell(cell: string): string {
  return cell
    .trim()
    .replace(/^=?"(.*)"$/s, "$1")
    .replace(/^'([^']*)'?$/, "$1")
    .trim();
}

/** Loose on purpose: a damaged root must mark its row as data, and not pass for a title. */
function looksLikeRoot(cell: string): boolean {
  return (
    /^(sha-?256[:=])?[0-9a-z]{40,80}$/i.test(cell.replace(/\s/g, "")) &&
    /[0-9a-f]{8}/i.test(cell.replace(/\s/g, ""))
  );
}

function columnsNamedBy(cells: readonly string[]): Columns | undefined {
  const headings = cells.map((cell) => cell.toLowerCase().replace(/[^\p{L}\d]/gu, ""));
  const find = (patterns: RegExp[], taken: (number | undefined)[]): number | undefined =>
    patterns
      .map((pattern) =>
        headings.findIndex((heading, index) => !taken.includes(index) && pattern.test(heading)),
      )
      .find((index) => index >= 0);
  const root = find([/root(hash|hex|sha256)?$/, /^(case|merkle)?(hash|digest|sha256)$/, /root|merkle/], []);
  const caseId = find(
    [
      /^case(id|identifier)$/,
      /^case(no|nr|num|number|ref|reference)?$/,
      /caseid/,
      /^(claim|file)?(id|no|number|ref|reference)$/,
    ],
    [root],
  );
  const profile = find([/^profile(id|name)?$/, /profile/], [root, caseId]);
  return root === undefined || caseId === undefined ? undefined : { caseId, root, profile };
}

/** "Submitted root" beside "Our root": taking the wrong one would anchor a forgery. */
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

/** Without headings, only the plain order of two or three columns is beyond doubt. */
function columnsSeenIn({ cells, number }: Row): Columns | undefined {
  const root = cells.findIndex(looksLikeRoot);
  const [caseId, profile, extra] = [...cells.keys()].filter((index) => index !== root && cells[index]);
  if (caseId === undefined) return undefined;
  if (extra !== undefined || (profile !== undefined && profile < root)) {
    throw new InputError(
      `Cannot tell which column of row ${number} holds the case id. Add a heading row with “case id”, “root” and, if needed, “profile”.`,
    );
  }
  return { caseId, root, profile: profile ?? Math.max(caseId, root) + 1 };
}

function readRow({ number, cells }: Row, columns: Columns, name: string, sheet: Spreadsheet): void {
  const [caseId = "", root = "", profile = ""] = [columns.caseId, columns.root, columns.profile ?? -1].map(
    (index) => cells[index],
  );
  if (columnsNamedBy(cells) && !cells.some(looksLikeRoot)) return;
  if (isRemark(cells, caseId)) {
    sheet.notes.push(
      `Passed over row ${number}, which lists no case: ${quote(cells.filter(Boolean).join(" "))}.`,
    );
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

/** A total or a footnote. A lone id is not one: it is a listed case whose root is lacking. */
function isRemark(cells: readonly string[], caseId: string): boolean {
  const first = cells.find(Boolean) ?? "";
  const isProse = cells.filter(Boolean).length === 1 && (caseId === "" || first.split(/\s+/).length > 3);
  return (
    !cells.some(looksLikeRoot) &&
    (isProse || /^(#\s|(grand )?(totals?|sum)(:|\s|$)|source:|notes?:)/i.test(first))
  );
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
