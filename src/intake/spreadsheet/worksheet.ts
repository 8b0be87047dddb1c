// The cells of a workbook's sheets, and the strings that they share (ECMA-376, part 1, sections 18.3 and 18.4).
import type { Job } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatNumber, quote } from "../../base/text.ts";
import type { CellFormat } from "./cell-format.ts";
import { type OfficePackage, tooLarge, unreadableWorkbook } from "./office-package.ts";
import type { Row } from "./table.ts";

const REFERENCE = /^\$?([A-Z]{1,3})\$?([1-9]\d{0,6})$/i;
/** A program that writes a formula need not work it out. That must not read as an empty cell. */
const NO_RESULT = "#UNCALCULATED!";

interface StoredCell {
  row: number;
  /** From 0. */
  column: number;
  type: string;
  style: number;
  value: string;
  inlineText: string | undefined;
  hasFormula: boolean;
}

/** One reader serves all sheets of a workbook, and its limits span them. */
export class SheetReader {
  readonly #file: OfficePackage;
  readonly #formatOf: (style: number) => CellFormat;
  readonly #strings: string[] = [];
  #cellsLeft: number = LIMITS.workbookCells;
  /** A shared string is stored once, but takes time and room in every cell that shows it. */
  #charactersLeft: number = LIMITS.workbookBytes;

  constructor(file: OfficePackage, formatOf: (style: number) => CellFormat) {
    this.#file = file;
    this.#formatOf = formatOf;
  }

  *readSharedStrings(part: string): Job<void> {
    let string = "";
    yield* this.#file.read(part, {
      open: (name) => {
        if (name === "si") string = "";
      },
      text: (text, element, parent) => {
        if (isShownText(element, parent)) string += text;
      },
      close: (name) => {
        if (name === "si" && this.#strings.push(unescaped(string)) > LIMITS.workbookCells)
          throw tooManyCells();
      },
    });
  }

  /** The rows that hold something, in order. */
  *rowsOf(sheet: string, part: string): Job<Row[]> {
    const rows = new Map<number, Row>();
    let [row, column] = [0, -1];
    let cell: StoredCell | undefined;
    let hasData = false;
    yield* this.#file.read(part, {
      open: (name, attribute, parent) => {
        if (name === "c" && parent === "row") {
          // A row or a cell that does not say where it is follows the one before.
          const reference = attribute("r");
          [row, column] = reference ? placeOf(reference, sheet) : [row, column + 1];
          const [type, style] = [attribute("t") || "n", Number(attribute("s") ?? 0)];
          cell = { row, column, type, style, value: "", inlineText: undefined, hasFormula: false };
        } else if (name === "row") [row, column] = [Number(attribute("r")) || row + 1, -1];
        else if (name === "f" && cell) cell.hasFormula = true;
        else if (name === "sheetData") hasData = true;
      },
      text: (text, element, parent) => {
        if (cell && element === "v") cell.value += text;
        else if (cell && isShownText(element, parent)) cell.inlineText = (cell.inlineText ?? "") + text;
      },
      close: (name) => {
        if (name !== "c" || !cell) return;
        this.#add(cell, rows, sheet);
        cell = undefined;
      },
    });
    if (!hasData) throw unreadableWorkbook(`the sheet ${quote(sheet)} is malformed`);
    return [...rows.values()].sort((a, b) => a.number - b.number);
  }

  #add(cell: StoredCell, rows: Map<number, Row>, sheet: string): void {
    const format = this.#formatOf(cell.style);
    const text = this.#textOf(cell, format);
    if (text === "") return;
    const row = rows.get(cell.row) ?? { number: cell.row, cells: [] };
    if (text === undefined || row.cells[cell.column]) {
      const fault = text === undefined ? "refers to a text that is missing" : "is there twice";
      throw unreadableWorkbook(
        `in the sheet ${quote(sheet)}, the cell in row ${cell.row} and column ${cell.column + 1} ${fault}`,
      );
    }
    this.#cellsLeft -= Math.max(0, cell.column + 1 - row.cells.length);
    this.#charactersLeft -= text.length;
    if (this.#cellsLeft < 0) throw tooManyCells();
    if (this.#charactersLeft < 0) throw tooLarge(`${LIMITS.workbookBytes / 2 ** 20} MB of text`);
    while (row.cells.length < cell.column) row.cells.push("");
    row.cells[cell.column] = text;
    if (cell.type === "d" || (cell.type === "n" && format.isDate && cell.value !== "")) {
      row.dates ??= [];
      row.dates.push(cell.column);
    }
    rows.set(cell.row, row);
  }

  #textOf({ type, value, inlineText, hasFormula }: StoredCell, format: CellFormat): string | undefined {
    if (inlineText !== undefined) return format.ofText(unescaped(inlineText));
    if (type === "str" || type === "inlineStr") return format.ofText(unescaped(value));
    if (value.trim() === "") return hasFormula ? NO_RESULT : "";
    switch (type) {
      case "s": {
        const shared = this.#strings[Number(value)];
        return shared && format.ofText(shared);
      }
      case "n":
        return format.ofNumber(value);
      case "d":
        return format.ofIsoDate(value);
      case "b":
        return /1|true/i.test(value) ? "TRUE" : "FALSE";
      default:
        return value;
    }
  }
}

function tooManyCells(): Error {
  return tooLarge(`${formatNumber(LIMITS.workbookCells)} cells`);
}

/** `rPh` holds a Japanese word's pronunciation, which is no part of the text. */
function isShownText(element: string | undefined, parent: string | undefined): boolean {
  return element === "t" && parent !== "rPh";
}

/** Excel writes a character that XML would lose as `_x000D_`. */
function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text
    .replace(/_x([0-9a-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\p{Cs}/gu, "\ufffd");
}

function placeOf(reference: string, sheet: string): [row: number, column: number] {
  const [, letters, row] = REFERENCE.exec(reference) ?? [];
  if (!letters)
    throw unreadableWorkbook(`in the sheet ${quote(sheet)}, ${quote(reference)} is no cell's address`);
  let column = 0;
  for (const letter of letters) column = column * 26 + Number.parseInt(letter, 36) - 9;
  return [Number(row), column - 1];
}
