// Amounts as offices write them, read exactly: `1,234.50`, `1.234,50 €`, `USD 1 234.50` or `(12.00)`.
import Big from "big.js";
import { unique } from "../../base/collections.ts";

export interface Amount {
  value: Big;
  /** As the cell writes it. Empty when it writes none. */
  currency: string;
}

export type DecimalMark = "." | ",";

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

/** The amount that the cell is with each decimal mark. `1,234` has two readings, and a text has none. */
export function readingsOf(cell: string): Map<DecimalMark, Amount> {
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

/** The way of writing that a column's cells show: that of all those which have only one reading. */
export function conventionOf<Way>(cells: readonly ReadonlyMap<Way, unknown>[]): Way | undefined {
  const ways = unique(cells.flatMap((readings) => (readings.size === 1 ? [...readings.keys()] : [])));
  return ways.length === 1 ? ways[0] : undefined;
}
