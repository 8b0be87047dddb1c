// The three types of value that a rule compares, and how JSON is read as each.
import Big from "big.js";
import { LIMITS } from "../../base/limits.ts";
import { canonicalText } from "../../json/canonical.ts";
import type { JsonNode } from "../../json/node.ts";

export type ValueType = "text" | "number" | "time";

/** `text` is the value as it was hashed. */
export type Value = TextValue | NumberValue | TimeValue;
export type TextValue = { type: "text"; text: string };
export type NumberValue = { type: "number"; text: string; number: Big };
export interface TimeValue {
  type: "time";
  text: string;
  /** The calendar date that it writes, in days since 1970. */
  day: number;
  /** Seconds since 1970. A date alone has none. */
  instant: Big | undefined;
}

const NUMBER_AS_TEXT = /^-?\d+(\.\d+)?$/;
const OFFSET = /^([+-])([01]\d|2[0-3]):([0-5]\d)$/;
const TIME =
  /^(\d{4})-(\d\d)-(\d\d)(?:[Tt ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(\.\d+)?([Zz]|[+-]\d\d:\d\d)?)?$/;
const DAY_SECONDS = 86_400;

/** Undefined when the JSON is not of the type. `utcOffset` is for a time that states none. */
export function readValue(node: JsonNode, type: ValueType, utcOffset: string | undefined): Value | undefined {
  if (node.isContainer || node.type === "null") return undefined;
  const string = node.string;
  const text = string ?? canonicalText(node);
  if (type === "text") return { type, text };
  if (isTooLong(text)) return undefined;
  if (type === "time") return string === undefined ? undefined : readTime(text, utcOffset);
  const isNumber = string === undefined ? /^-?\d/.test(text) : NUMBER_AS_TEXT.test(text);
  return isNumber ? { type, text, number: new Big(text) } : undefined;
}

export function numberValue(number: Big): NumberValue {
  return { type: "number", text: number.toFixed(), number };
}

/** Too long for a number or a time: multiplying takes time with the square of the digits. */
export function isTooLong(text: string): boolean {
  return text.length > LIMITS.numberDigits;
}

/** In seconds. Undefined for anything but `Z` or the form `+01:00`. */
export function readOffset(text: string | undefined): number | undefined {
  if (text?.toUpperCase() === "Z") return 0;
  const [, sign, hours, minutes] = OFFSET.exec(text ?? "") ?? [];
  return sign === undefined ? undefined : Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
}

/** RFC 3339, section 5.6, or a date alone. */
function readTime(text: string, utcOffset: string | undefined): TimeValue | undefined {
  const [, year, month, dayOfMonth, hours, minutes, seconds, fraction, zone = utcOffset] =
    TIME.exec(text) ?? [];
  const day = dayNumber(Number(year), Number(month), Number(dayOfMonth));
  if (day === undefined) return undefined;
  if (hours === undefined) return { type: "time", text, day, instant: undefined };
  const offset = readOffset(zone);
  if (offset === undefined) return undefined;
  const whole = new Big(
    day * DAY_SECONDS + Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds) - offset,
  );
  return { type: "time", text, day, instant: fraction ? whole.plus(`0${fraction}`) : whole };
}

/** Undefined for a date that the calendar does not have, such as 30 February. */
function dayNumber(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / 1000 / DAY_SECONDS : undefined;
}

/** Below, at or above 0. Texts have no order, so for them it only tells equal from unequal. */
export function compareValues(a: Value, b: Value, tolerance?: Big): number {
  if (a.type === "number" && b.type === "number")
    return tolerance && a.number.minus(b.number).abs().lte(tolerance) ? 0 : a.number.cmp(b.number);
  if (a.type === "time" && b.type === "time")
    return a.instant && b.instant ? a.instant.cmp(b.instant) : a.day - b.day;
  return a.text === b.text ? 0 : 1;
}

/** The same for two texts or two numbers exactly when they are equal, as 7 and 7.0 are. */
export function keyOf(value: Value): string {
  return value.type !== "number" ? value.text : value.number.eq(0) ? "0" : value.number.toString();
}
