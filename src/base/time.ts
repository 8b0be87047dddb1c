// The one reader of dates and times. `Date.parse` is not used: it accepts 30 February, and engines differ on the rest.

export const DAY_SECONDS = 86_400;

/** A date, or a date and a time, as it is written. */
export interface WrittenTime {
  date: readonly [year: number, month: number, day: number];
  /** The same date, in days since 1970. */
  day: number;
  /** Whole seconds since midnight. A date alone has none. */
  clock: number | undefined;
  /** The part of a second, as an exact decimal such as "0.25". */
  fraction: string;
  /** Seconds ahead of UTC, if it states them. */
  offset: number | undefined;
}

const TIME =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d|60)(\.\d+)?)?(?: ?(Z|[+-][\d:]+))?)?$/i;
const OFFSET = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/;

/** RFC 3339, also with a space for the `T`, without seconds or an offset, or a date alone. */
export function readTime(text: string): WrittenTime | undefined {
  const [, year, month, dayOfMonth, hours, minutes, seconds = "0", fraction = "", zone] =
    TIME.exec(text) ?? [];
  const date = [Number(year), Number(month), Number(dayOfMonth)] as const;
  const [day, offset] = [dayNumber(...date), readOffset(zone)];
  if (day === undefined || (zone !== undefined && offset === undefined)) return undefined;
  const clock =
    hours === undefined ? undefined : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return { date, day, clock, fraction: `0${fraction}`, offset };
}

/** `Z`, `+01:00`, `+0100` or `+01`, in seconds. */
export function readOffset(text: string | undefined): number | undefined {
  if (text?.toUpperCase() === "Z") return 0;
  const [, sign, hours, minutes = "0"] = OFFSET.exec(text ?? "") ?? [];
  return sign === undefined ? undefined : Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
}

export function hasOffset(text: string | undefined): boolean {
  return readTime(text ?? "")?.offset !== undefined;
}

/** Milliseconds since 1970. A time without an offset is taken as UTC, so that the reader's own zone never enters a result. */
export function millisecondsOf(text: string | undefined): number | undefined {
  const time = readTime(text ?? "");
  if (time?.clock === undefined) return undefined;
  return (time.day * DAY_SECONDS + time.clock - (time.offset ?? 0)) * 1000 + Number(time.fraction) * 1000;
}

/** Undefined for a date that the calendar does not have. */
function dayNumber(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / 1000 / DAY_SECONDS : undefined;
}
