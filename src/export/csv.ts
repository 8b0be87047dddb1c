// CSV that a spreadsheet opens as text, and never runs.
import Papa from "papaparse";
import { visible } from "../base/text.ts";

export function csvText(
  headings: readonly string[],
  rows: readonly (readonly (string | undefined)[])[],
): string {
  const [fields = [], ...data] = [headings, ...rows].map((cells) => cells.map((cell) => inert(cell ?? "")));
  // The byte-order mark makes Excel read the file as UTF-8.
  return `\ufeff${Papa.unparse({ fields, data }, { quotes: true })}\r\n`;
}

/** With the prefix, Excel cannot take a digest such as 1234e56… for a number. */
export function digestCell(digest: string | undefined): string | undefined {
  return digest && `sha256:${digest}`;
}

/** What could start a formula, at the start of a cell. */
const AT_START = /^(?=[\s"]*[=+\-@＝＋－＠])/;
/**
 * The same after a separator inside the text, where a spreadsheet set to that separator would begin
 * a cell. A sign after a space, or before a plain amount, starts no formula and is left alone.
 */
const AFTER_SEPARATOR = /(?<=[,;])(?=[\s"]*[=＝]|"*[+\-@＋－＠])(?![+-]\d[\p{L}\p{Sc}\d .%]*(?:[,;]|$))/gu;

/** An apostrophe keeps a spreadsheet from running the text. */
function inert(text: string): string {
  return visible(text).replace(AFTER_SEPARATOR, "'").replace(AT_START, "'");
}
