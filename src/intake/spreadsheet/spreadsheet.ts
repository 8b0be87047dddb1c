// Roots as records offices keep them: case id, root and an optional profile, as a workbook, CSV or pasted cells.
import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { count, quote } from "../../base/text.ts";
import { parseRoot, type RootRecord } from "../../core/anchors/root.ts";
import { otherColumnsReader } from "./other-columns.ts";
import {
  type Columns,
  columnsNamedBy,
  findTable,
  findTableInSheet,
  isRemark,
  looksLikeRoot,
  type Row,
  type Table,
} from "./table.ts";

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

export interface Sheet {
  name: string;
  rows: Row[];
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
  return table && withSomeCase(readTable(table, name));
}

/** Reads every sheet that is a table of roots, as one list. Undefined when none is. */
export function readSheets(sheets: readonly Sheet[], name: string): Spreadsheet | undefined {
  const lists = sheets.map((sheet) => readSheet(sheet, name));
  if (!lists.some(Boolean)) return undefined;
  const read = sheets.map(({ name }, index) => ({
    sheet: quote(name),
    ...(lists[index] ?? { roots: [], errors: [], notes: ["Passed over, as it is no list of roots."] }),
  }));
  refuseRivalSheets(read);
  return withSomeCase({
    roots: read.flatMap(({ roots }) => roots),
    errors: read.flatMap(({ sheet, errors }) =>
      errors.map((error) => ({ ...error, message: `Sheet ${sheet}. ${error.message}` })),
    ),
    notes: read.flatMap(({ sheet, notes }) => notes.map((note) => `Sheet ${sheet}. ${note}`)),
  });
}

function readSheet(sheet: Sheet, name: string): Spreadsheet | undefined {
  try {
    const table = findTableInSheet(sheet.rows);
    return table && readTable(table, `${name}, sheet ${quote(sheet.name)}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { roots: [], errors: [{ message: error.message }], notes: [] };
  }
}

/** If two sheets disagree, one may hold the senders' roots, and none of its rows may anchor a case. */
function refuseRivalSheets(sheets: readonly { sheet: string; roots: RootRecord[] }[]): void {
  const listed = sheets.flatMap(({ sheet, roots }) => roots.map((record) => ({ sheet, ...record })));
  for (const [caseId = "", [first, ...others]] of groupBy(listed, (record) => record.caseId)) {
    const rival = others.find(({ sheet, root }) => sheet !== first.sheet && root !== first.root);
    if (rival) {
      throw new InputError(
        `The sheets ${first.sheet} and ${rival.sheet} give different roots for case ${quote(caseId)}. Keep only the sheet from your own records.`,
      );
    }
  }
}

function withSomeCase(list: Spreadsheet): Spreadsheet {
  if (list.roots.length + list.errors.length === 0)
    throw new InputError("The spreadsheet has headings but lists no case.");
  return list;
}

function readTable(table: Table, name: string): Spreadsheet {
  const { titles, header, columns, body } = table;
  if (header) refuseRivalRoots(header, body, columns);
  const sheet: Spreadsheet = { roots: [], errors: [], notes: [] };
  if (titles > 0) sheet.notes.push(`Passed over ${count(titles, "title row")}.`);
  if (!header)
    sheet.notes.push(
      `Found no known headings: took column ${columns.caseId + 1} as the case id and column ${columns.root + 1} as the root.`,
    );
  const othersIn = otherColumnsReader(table);
  for (const row of body)
    readRow(row, columns, { source: `${name}, row ${row.number}`, columns: othersIn(row) }, sheet);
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

function readRow(
  { number, cells, dates }: Row,
  columns: Columns,
  about: Pick<RootRecord, "source" | "columns">,
  sheet: Spreadsheet,
): void {
  const [caseId = "", root = "", profile = ""] = [columns.caseId, columns.root, columns.profile ?? -1].map(
    (index) => cells[index],
  );
  if (columnsNamedBy(cells) && !cells.some(looksLikeRoot)) return;
  if (isRemark(cells, caseId)) {
    sheet.notes.push(`Passed over row ${number}, which lists no case.`);
    return;
  }
  try {
    requireSoundId(caseId, dates?.includes(columns.caseId) ?? false);
    if (root === "") throw new InputError(`The case ${quote(caseId)} has no root.`);
    const byDigest = looksLikeRoot(profile)
      ? { profileSha256: parseRoot(profile) }
      : { profileId: profile || undefined };
    const earlier = cells[columns.extends ?? -1]
      ?.split(/[\s,;]+/)
      .filter(Boolean)
      .map(parseRoot);
    sheet.roots.push({
      caseId,
      root: parseRoot(root),
      ...byDigest,
      ...(earlier && { extends: earlier }),
      ...about,
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    sheet.errors.push({ message: `Row ${number}: ${error.message}`, ...(caseId !== "" && { caseId }) });
  }
}

function requireSoundId(caseId: string, isDate: boolean): void {
  if (caseId === "") throw new InputError("The case id is empty.");
  const damage = isDate ? "a date" : EXCEL_DAMAGE.find(([pattern]) => pattern.test(caseId))?.[1];
  if (damage) {
    throw new InputError(
      `The case id ${quote(caseId)} looks like one that Excel has turned into ${damage}. Format the column as Text and enter the id again.`,
    );
  }
}
