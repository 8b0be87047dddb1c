// Amounts as offices write them, read exactly: `1,234.50`, `1.234,50 €`, `USD 1 234.50` or `(12.00)`.
import Big from "big.js";
import { unique } from "../../base/collections.ts";
import { groupDigits } from "../../base/text.ts";
import type { ValueColumn } from "./columns.ts";
import type { QueueEntry } from "./queue.ts";

export interface Amount {
  value: Big;
  /** As the cell writes it. Empty when it writes none. */
  currency: string;
}

type DecimalMark = "." | ",";

/** `CLM-5` is an id, and no negative amount. */
const CURRENCY = String.raw`[A-Z]{3}(?!-)|[A-Z]{0,2}\p{Sc}|kr\.?|zł|Kč`;
const AMOUNT = new RegExp(
  String.raw`^(?<sign>[-−]?)(?:(?<before>${CURRENCY}) ?)?(?<innerSign>[-−]?)(?<digits>\d(?:[\d.,'’ ]*\d)?)(?: ?(?<after>${CURRENCY}))?$`,
  "u",
);
const WRITTEN_WITH: Record<DecimalMark, RegExp> = {
  ".": /^(?<whole>\d+|[1-9]\d{0,2}(?:[,'’ ]\d{3})+)(?:\.(?<fraction>\d+))?$/,
  ",": /^(?<whole>\d+|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(?<fraction>\d+))?$/,
};

/**
 * By entry, the amounts of one column. `1,234` can be read in two ways, so it counts only if the column's
 * other cells show which mark is the decimal one.
 */
export function amountsIn(
  entries: readonly QueueEntry[],
  { key, isNumber }: ValueColumn,
): Map<QueueEntry, Amount> {
  const read = entries.map((entry) => ({ entry, readings: readingsOf(entry.values[key] ?? "") }));
  const marks = unique(read.flatMap(({ readings }) => (readings.size === 1 ? [...readings.keys()] : [])));
  const mark = isNumber ? "." : marks.length === 1 ? marks[0] : undefined;
  return new Map(
    read.flatMap(({ entry, readings }) => {
      const [first, second = first] = readings.values();
      const amount = first && second?.value.eq(first.value) ? first : mark && readings.get(mark);
      return amount ? [[entry, amount]] : [];
    }),
  );
}

function readingsOf(cell: string): Map<DecimalMark, Amount> {
  const inBrackets = /^\((.*)\)$/.exec(cell)?.[1];
  const { sign, innerSign, before, after, digits = "" } = AMOUNT.exec(inBrackets ?? cell)?.groups ?? {};
  const minus = inBrackets !== undefined || sign || innerSign ? "-" : "";
  const currency = [before, after].filter(Boolean).join(" ");
  const readings = new Map<DecimalMark, Amount>();
  for (const mark of [".", ","] as const) {
    const { whole, fraction = "0" } = WRITTEN_WITH[mark].exec(digits)?.groups ?? {};
    if (whole)
      readings.set(mark, { value: new Big(`${minus}${whole.replace(/\D/g, "")}.${fraction}`), currency });
  }
  return readings;
}

/** With at least two decimals, and never rounded. */
export function amountText(value: Big): string {
  return groupDigits(value.round(2).eq(value) ? value.toFixed(2) : value.toFixed());
}
