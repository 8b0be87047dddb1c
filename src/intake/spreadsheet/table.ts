// Finds the rows and columns of a table of roots, and tells it from other text that quotes a hash.
import Papa from "papaparse";
import { InputError } from "../../base/input-error.ts";

export interface Row {
  number: number;
  cells: string[];
  /** The columns in which a workbook holds a date. */
  dates?: number[];
}

export interface Columns {
  caseId: number;
  root: number;
  profile: number | undefined;
  /** The roots of a case's earlier editions. */
  extends?: number;
}

export interface Table {
  titles: number;
  header: Row | undefined;
  columns: Columns;
  body: Row[];
}

const SEPARATORS: readonly string[] = [",", ";", "\t", "|", " "];

/** Only the start of a text is examined, so that a long log is ruled out as quickly as a short one. */
const OPENING_CHARACTERS = 64 * 1024;

const OPENING_ROWS = 1000;

const LONGEST_HEADING = 80;
const FOOTNOTE = /^(#\s|```|(grand )?(totals?|sum)(:|\s|$)|source:|notes?:)/i;

/** Words that label a hash in a letter or a settings file. They must not be taken for case ids. */
const HASH_LABEL =
  /[:=]$|^[-=#>*]+$|^((case|merkle|the)[ _])*(root|hash|sha-?256|checksum|digest|commit|fingerprint)$/i;
export const SECRET_LABEL: RegExp = /^([a-z]+[ _.-]){0,3}(hmac|(api|audit|hmac)?key|secret|token|password)$/i;
const FILE_NAME =
  /^(\*|\.[/\\])|\.(jsonl?|ndjson|har|zip|t?gz|tar|pdf|txt|md|[ct]sv|docx?|xlsx?|html?|xml|png|jpe?g|pem|log|eml|exe)$/i;
const CHECKSUM_HEADING = /^(file( ?name)?|path|(file )?checksum|file (hash|sha-?256))$/i;

export function findTable(text: string): Table | undefined {
  const separator = separatorOf(text.slice(0, OPENING_CHARACTERS));
  if (separator === undefined) return undefined;
  const opening = splitRows(text.slice(0, OPENING_CHARACTERS), separator);
  return tableOf(opening, () => splitRows(text, separator));
}

export function findTableInSheet(sheet: readonly Row[]): Table | undefined {
  const rows = cleanRows(sheet);
  return tableOf(rows.slice(0, OPENING_ROWS), () => rows);
}

function tableOf(opening: readonly Row[], allRows: () => Row[]): Table | undefined {
  const shape = headedShape(opening) ?? bareShape(opening);
  if (!shape) return undefined;
  const body = allRows().slice(shape.titles + (shape.header ? 1 : 0));
  const holdsSecret = ({ cells }: Row): boolean =>
    SECRET_LABEL.test(cells[shape.columns.caseId] ?? "") && cells.some(looksLikeRoot);
  return body.some(holdsSecret) ? undefined : { ...shape, body };
}

/** The right separator is the one that leaves most roots in a cell of their own beside another cell. */
function separatorOf(text: string): string | undefined {
  const scores = SEPARATORS.map(
    (separator) =>
      splitRows(text, separator).filter(
        ({ cells }) =>
          cells.length > 1 && (cells.some(looksLikeRoot) || (separator !== " " && columnsNamedBy(cells))),
      ).length,
  );
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : undefined;
}

function splitRows(text: string, delimiter: string): Row[] {
  const lines = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const { data } = Papa.parse<string[]>(lines, { delimiter, newline: "\n" });
  return cleanRows(data.map((cells, index) => ({ number: index + 1, cells }))).map((row) =>
    delimiter === " " && isSentence(row.cells) ? { ...row, cells: [row.cells.join(" ")] } : row,
  );
}

export function cleanRows(rows: readonly Row[]): Row[] {
  return rows
    .map((row) => ({ ...row, cells: row.cells.map(cleanCell) }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** Spaces may separate at most an id, a root and a profile. A line with more pieces is prose. */
function isSentence(words: readonly string[]): boolean {
  return words.filter(Boolean).length > 3 || words.some((word) => word.endsWith(":"));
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
export function looksLikeRoot(cell: string): boolean {
  const joined = cell.replace(/\s/g, "");
  return /^(sha-?256[:=])?[0-9a-z]{40,80}$/i.test(joined) && /[0-9a-f]{8}/i.test(joined);
}

export function columnsNamedBy(cells: readonly string[]): Columns | undefined {
  const headings = cells.map((cell) =>
    cell.length > LONGEST_HEADING ? "" : cell.toLowerCase().replace(/[^\p{L}\d]/gu, ""),
  );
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
  if (root === undefined || caseId === undefined) return undefined;
  return { caseId, root, profile, extends: find([/^extends$/], []) };
}

type Shape = Omit<Table, "body">;

function headedShape(rows: readonly Row[]): Shape | undefined {
  const firstData = rows.findIndex(holdsRoot);
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  const titles = above.findLastIndex(({ cells }) => columnsNamedBy(cells));
  const header = rows[titles];
  const columns = header && columnsNamedBy(header.cells);
  if (!columns) return undefined;
  const body = rows.slice(titles + 1);
  const listed = body.filter(({ cells }) => looksLikeRoot(cells[columns.root] ?? ""));
  const saysRoot = /root|merkle/i.test(header.cells[columns.root] ?? "");
  if (!saysRoot && listed.some(({ cells }) => FILE_NAME.test(cells[columns.caseId] ?? ""))) return undefined;
  const isTable =
    listed.length > 0 ||
    !(header.cells.some(isWordy) || rows.slice(0, titles).some(endsSentence) || body.some(isProse));
  return isTable ? { titles, header, columns } : undefined;
}

/** With no headings to say what it is, a table may have titles and labelled footnotes, but no line of prose. */
function bareShape(rows: readonly Row[]): Shape | undefined {
  const titles = rows.findIndex(holdsRoot);
  const first = rows[titles];
  if (!first) return undefined;
  const [above, body] = [rows.slice(0, titles), rows.slice(titles)];
  const listed = body.filter(holdsRoot);
  const cellsOf = (some: readonly Row[]): string[] => some.flatMap(({ cells }) => cells);
  const isChecksumList =
    cellsOf(listed).some((cell) => FILE_NAME.test(cell)) ||
    above.some(({ cells }) => cells.length > 1 && cells.some((cell) => CHECKSUM_HEADING.test(cell)));
  if (isChecksumList) return undefined;
  const prose = above.find(endsSentence) ?? body.find((row) => isProse(row) && !isLabelledFootnote(row));
  // Text around a single root is a letter that quotes it, and nobody's attempt at a list.
  if (prose && listed.filter((row) => !isProse(row)).length < 2) return undefined;
  if (prose)
    throw new InputError(
      `Row ${prose.number} is not a case id with its root. Remove it, or add a heading row with “case id” and “root”.`,
    );
  const columns = columnsSeenIn(first);
  return columns && { titles, header: undefined, columns };
}

function holdsRoot({ cells }: Row): boolean {
  return cells.some(looksLikeRoot);
}

/** Too many words for an id. A root may be written in groups. */
function isWordy(cell: string): boolean {
  return cell.split(/\s+/).length > 3 && !looksLikeRoot(cell);
}

function endsSentence({ cells }: Row): boolean {
  return cells.some((cell) => isWordy(cell) && /[.?!]$/.test(cell));
}

/** Totals and bad rows belong to a table. Sentences, signatures and labelled hashes do not. */
function isProse(row: Row): boolean {
  if (holdsRoot(row)) return row.cells.some((cell) => HASH_LABEL.test(cell) || isWordy(cell));
  const [first = "", second] = row.cells.filter(Boolean);
  if (FOOTNOTE.test(first)) return false;
  return row.cells.some(isWordy) || /:\s/.test(first) || (second === undefined && !/[\d_-]/.test(first));
}

function isLabelledFootnote(row: Row): boolean {
  return !holdsRoot(row) && /:\s/.test(row.cells.find(Boolean) ?? "");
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

/** A total or a footnote. A row with only an id is neither: it lists a case whose root is missing. */
export function isRemark(cells: readonly string[], caseId: string): boolean {
  const first = cells.find(Boolean) ?? "";
  const isNote = cells.filter(Boolean).length === 1 && (caseId === "" || isWordy(first) || /:\s/.test(first));
  return !cells.some(looksLikeRoot) && (isNote || FOOTNOTE.test(first));
}
