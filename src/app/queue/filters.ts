import { groupBy } from "../../base/collections.ts";
import { compareCodePoints } from "../../base/text.ts";
import type { Column, Line } from "./lines.ts";

/** What one column is filtered for. A member that is empty lets everything pass. */
export interface Filter {
  is?: string;
  contains?: string;
  from?: string;
  to?: string;
}

export function isSet(filter: Filter | undefined): boolean {
  return Object.values(filter ?? {}).some(Boolean);
}

export function passes(line: Line, column: Column, { is, contains, from, to }: Filter): boolean {
  if (is && !choicesOf(line, column).includes(is)) return false;
  if (contains && !column.textOf(line).toLowerCase().includes(contains.trim().toLowerCase())) return false;
  if (!from && !to) return true;
  if (column.range === "number") {
    const number = column.numberOf?.(line);
    return number !== undefined && number >= Number(from || -Infinity) && number <= Number(to || Infinity);
  }
  const day = column.textOf(line).slice(0, 10);
  return day !== "" && day >= (from || day) && day <= (to || day);
}

function choicesOf(line: Line, column: Column): string[] {
  return column.choicesOf?.(line) ?? [column.textOf(line)];
}

/** Each value of the column with the number of lines that have it, the commonest first. */
export function tally(lines: readonly Line[], column: Column): [string, number][] {
  const all = lines.flatMap((line) => choicesOf(line, column)).filter(Boolean);
  return [...groupBy(all, (choice) => choice)]
    .map(([choice, same]): [string, number] => [choice, same.length])
    .sort(([a, timesA], [b, timesB]) => timesB - timesA || compareCodePoints(a, b));
}
