// Dates as offices write them: `2026-04-17`, `17.04.2026`, `4/17/2026 2:30 PM`, `17 Apr 2026` or `April 17, 2026`.
import { readTime } from "../../base/time.ts";

export type DateOrder = "day first" | "month first";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const CLOCK =
  /^(?<date>.+?),?[ T](?<hours>\d{1,2})(?<rest>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?<half>[AP]M)? ?(?<zone>Z|UTC|[+-][\d:]+)?$/i;

/** The cell as RFC 3339 writes it, in each order of day and month that gives a date. `01/02/2026` has two readings. */
export function dateReadingsOf(cell: string): Map<DateOrder, string> {
  const { date = cell, hours, rest, half, zone = "" } = CLOCK.exec(cell)?.groups ?? {};
  const clock =
    hours === undefined
      ? ""
      : `T${twoDigits(hourOf(Number(hours), half))}${rest}${zone.replace(/UTC/i, "Z")}`;
  const readings = new Map<DateOrder, string>();
  for (const order of ["day first", "month first"] as const) {
    const [year, month, day] = partsOf(date, order);
    const text = `${year}-${twoDigits(month)}-${twoDigits(day)}${clock}`;
    if (readTime(text)) readings.set(order, text);
  }
  return readings;
}

/** `15:00 PM` only says it twice, and `15:00 AM` is no time. */
function hourOf(written: number, half: string | undefined): number | undefined {
  if (half === undefined) return written;
  const isAfternoon = half.toUpperCase() === "PM";
  if (written > 12) return isAfternoon ? written : undefined;
  return (written % 12) + (isAfternoon ? 12 : 0);
}

/** The year, the month and the day. A year of two digits could be a day, and so gives no date. */
function partsOf(date: string, order: DateOrder): (string | number | undefined)[] {
  const [first = "", second = "", third, extra] = date
    .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
    .split(/[-/., ]+/);
  if (extra) return [];
  if (first.length === 4 && !monthNamed(first)) return [first, monthNamed(second) || second, third];
  if (monthNamed(first)) return [third, monthNamed(first), second];
  if (monthNamed(second)) return [third, monthNamed(second), first];
  // Those who write the month first do not write points.
  return order === "day first" || /^\d+\./.test(date) ? [third, second, first] : [third, first, second];
}

/** From 1, or 0 for any other word. */
function monthNamed(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
}

export function twoDigits(number: string | number | undefined): string {
  return String(number).padStart(2, "0");
}
