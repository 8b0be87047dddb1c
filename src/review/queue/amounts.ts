// The amounts in a column of the queue.
import type Big from "big.js";
import { groupDigits } from "../../base/text.ts";
import { type Amount, conventionOf, readingsOf } from "../../intake/spreadsheet/amounts.ts";
import type { ValueColumn } from "./columns.ts";
import type { QueueEntry } from "./queue.ts";

/**
 * By entry, the amounts of one column. `1,234` can be read in two ways, so it counts only if the column's
 * other cells show which mark is the decimal one.
 */
export function amountsIn(
  entries: readonly QueueEntry[],
  { key, isNumber }: ValueColumn,
): Map<QueueEntry, Amount> {
  const read = entries.map((entry) => ({ entry, readings: readingsOf(entry.values[key] ?? "") }));
  const mark = isNumber ? "." : conventionOf(read.map(({ readings }) => readings));
  return new Map(
    read.flatMap(({ entry, readings }) => {
      const [first, second = first] = readings.values();
      const amount = first && second?.value.eq(first.value) ? first : mark && readings.get(mark);
      return amount ? [[entry, amount]] : [];
    }),
  );
}

/** With at least two decimals, and never rounded. */
export function amountText(value: Big): string {
  return groupDigits(value.round(2).eq(value) ? value.toFixed(2) : value.toFixed());
}
