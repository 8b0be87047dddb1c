// The cells of one column as values. A cell that could be read in two ways is refused, unless other cells show which.
import { lazy, unique } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import type { Column } from "../../core/rules/rulebook.ts";
import { type Value, valueOfText } from "../../core/rules/values.ts";
import { conventionOf, readingsOf } from "../../intake/spreadsheet/amounts.ts";
import { dateReadingsOf } from "../../intake/spreadsheet/dates.ts";

export interface Cell {
  /** The number of its row. */
  number: number;
  text: string;
  /** A workbook holds it as a date. */
  isDate: boolean;
}

export interface ColumnToRead extends Pick<Column, "type" | "unit"> {
  heading: string;
  utcOffset: string | undefined;
  isInWorkbook: boolean;
  /** The cells of the table's other columns of its type. */
  neighbours: () => string[];
}

/** What Excel makes of a code that it takes for a number or a formula. Such a cell would match nothing, in silence. */
const DAMAGED_CODE = /^(\d[.,]\d+E\+\d+|\dE\+\d+|#(#+|[A-Z/0]+[!?]|N\/A))$/;
const MIDNIGHT = /T00:00(:00(\.0+)?)?$/;

const ADVICE = {
  text: "looks like a code that Excel has changed. Format the column as Text, and enter it again",
  number: "is not a number",
  time: "is not a date with a year of four digits, such as 2026-04-17",
};

/** A blank cell has no value. */
export function readCells(cells: readonly Cell[], column: ColumnToRead): (Value | undefined)[] {
  const { type, utcOffset, unit } = column;
  const refuse = ({ number, text }: Cell, fault: string): never => {
    throw new InputError(`Row ${number}, under ${quote(column.heading)}: ${quote(text)} ${fault}.`);
  };
  if (type === "text")
    return cells.map((cell) => {
      if (cell.isDate || DAMAGED_CODE.test(cell.text)) refuse(cell, ADVICE.text);
      return cell.text === "" ? undefined : valueOfText(cell.text, type, utcOffset);
    });

  // Amounts and dates repeat, so each spelling is read once.
  const spellings = new Map<string, ReadonlyMap<string, string>>();
  for (const { text } of cells)
    if (text !== "" && !spellings.has(text)) spellings.set(text, waysToRead(text, column));
  const all = [...spellings.values()];
  const convention = lazy(() =>
    conventionOf(
      all.some(({ size }) => size === 1)
        ? all
        : unique(column.neighbours()).map((text) => waysToRead(text, column)),
    ),
  );
  // Databases export a date as its midnight, and "valid to" would then end a day early.
  const areDates = all.every((ways) =>
    [...ways.values()].every((text) => MIDNIGHT.test(text) || !text.includes("T")),
  );
  const read = (text: string): Value | undefined =>
    valueOfText(areDates ? text.replace(MIDNIGHT, "") : text, type, utcOffset, unit);

  const values = new Map<string, Value | undefined>([["", undefined]]);
  return cells.map((cell) => {
    if (values.has(cell.text)) return values.get(cell.text);
    const ways = spellings.get(cell.text) as ReadonlyMap<string, string>;
    const [first = refuse(cell, ADVICE[type]), second = first] = ways.values();
    const chosen = first === second ? first : chooseWay(ways, convention(), column);
    const value =
      read(chosen ?? refuse(cell, twoWays(first, second, column))) ??
      refuse(cell, type === "time" && first.includes("T") ? NO_OFFSET : ADVICE[type]);
    values.set(cell.text, value);
    return value;
  });
}

const NO_OFFSET = "is a time without an offset. Give the rulebook a time zone (utc_offset)";

/** The plain spelling of the cell under each convention that can read it. */
function waysToRead(cell: string, { type, unit }: ColumnToRead): ReadonlyMap<string, string> {
  const text = cell.replace(/\s+/g, " ");
  if (type === "time")
    return unit && /^-?[\d.]+$/.test(text) ? new Map([[unit, text]]) : dateReadingsOf(text);
  if (/^-?[\d.]+E[+-]?\d+$/i.test(text)) return new Map([[".", text]]);
  // The cents stay as they are written, so that 99,50 is cited as 99.50.
  return new Map(
    [...readingsOf(text)].map(([mark, { value }]) => {
      // A mark counts only after a digit, since `kr.` ends in one too.
      const decimals = new RegExp(`\\d[${mark}](\\d+)`).exec(text)?.[1]?.length ?? 0;
      return [mark, value.toFixed(decimals)];
    }),
  );
}

/** A workbook's own numbers come with a point, whatever its keeper sees. Only typed ones follow the column. */
function chooseWay(
  ways: ReadonlyMap<string, string>,
  convention: string | undefined,
  { type, isInWorkbook }: ColumnToRead,
): string | undefined {
  const mayBeOwnNumber = isInWorkbook && type === "number" && ways.get(".")?.includes(".");
  if (mayBeOwnNumber) return convention === "," ? undefined : ways.get(".");
  return convention === undefined ? undefined : ways.get(convention);
}

function twoWays(first: string, second: string, { type }: ColumnToRead): string {
  const advice =
    type === "time"
      ? "Write it with the year first"
      : "Write it without a mark for thousands, and with two or four decimals";
  return `could be ${first} or ${second}, and no other cell shows which. ${advice}`;
}
