// The three types of value that a rule compares, and how JSON is read as each.
import Big from "big.js";
import { LIMITS } from "../../base/limits.ts";
import { comparableText } from "../../base/text.ts";
import { DAY_SECONDS, readOffset, readTime } from "../../base/time.ts";
import { canonicalText } from "../../json/canonical.ts";
import type { JsonNode } from "../../json/node.ts";

export const VALUE_TYPES = ["text", "number", "time"] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

export const TIME_UNITS = ["s", "ms"] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

/** `text` is the value as it was hashed, except that a time which is a number is written out. */
export type Value = TextValue | NumberValue | TimeValue;
/** `key` is the text as it is compared. */
export type TextValue = { type: "text"; text: string; key: string };
export type NumberValue = { type: "number"; text: string; number: Big };
export interface TimeValue {
  type: "time";
  text: string;
  /** The calendar date that it writes, in days since 1970. */
  day: number;
  /** Seconds since 1970. A date alone has none. */
  instant: Big | undefined;
}

const NUMBER_AS_TEXT = /^-?\d+(\.\d+)?([Ee][+-]?\d{1,3})?$/;

/** Undefined when the JSON is not of the type. `utcOffset` is for a time that states none. */
export function readValue(
  node: JsonNode,
  type: ValueType,
  utcOffset: string | undefined,
  unit?: TimeUnit,
): Value | undefined {
  if (node.isContainer || node.type === "null") return undefined;
  const text = node.string ?? canonicalText(node);
  if (type === "text" && node.type === "float") return { type, text, key: asInteger(text) };
  return valueOfText(text, type, utcOffset, unit);
}

export function valueOfText(
  text: string,
  type: ValueType,
  utcOffset: string | undefined,
  unit?: TimeUnit,
): Value | undefined {
  if (type === "text") return { type, text, key: comparableText(text) };
  if (isTooLong(text)) return undefined;
  if (!NUMBER_AS_TEXT.test(text)) return type === "time" ? timeValue(text, utcOffset) : undefined;
  const number = new Big(text);
  if (type === "number") return { type, text, number };
  return unit && timeSince1970(unit === "s" ? number : number.times("0.001"), utcOffset);
}

/** The start of the year 10000. A count of milliseconds that is read as seconds lies far beyond it. */
const END_OF_TIME = 253_402_300_800;

/** It writes no calendar date, so it has that of the rulebook's offset, or else of UTC. */
function timeSince1970(seconds: Big, utcOffset: string = "Z"): TimeValue | undefined {
  if (seconds.abs().gte(END_OF_TIME)) return undefined;
  const whole = seconds.round(0, seconds.lt(0) ? Big.roundUp : Big.roundDown);
  const local = new Date((whole.toNumber() + (readOffset(utcOffset) ?? 0)) * 1000);
  const fraction = seconds.minus(whole).toFixed().slice(1);
  return timeValue(local.toISOString().replace(".000Z", fraction + utcOffset), undefined);
}

/** Protobuf turns the id 40417 into 40417.0, and a long one into 4.0417e+16. Any other float stays as it is. */
function asInteger(float: string): string {
  return Number.isInteger(Number(float)) ? new Big(float).toFixed() : float;
}

export function numberValue(number: Big): NumberValue {
  return { type: "number", text: number.toFixed(), number };
}

/** Too long for a number or a time: multiplying takes time with the square of the digits. */
export function isTooLong(text: string): boolean {
  return text.length > LIMITS.numberDigits;
}

function timeValue(text: string, utcOffset: string | undefined): TimeValue | undefined {
  const time = readTime(text);
  if (!time) return undefined;
  const { day, clock, fraction, offset = readOffset(utcOffset) } = time;
  if (clock === undefined) return { type: "time", text, day, instant: undefined };
  if (offset === undefined) return undefined;
  return { type: "time", text, day, instant: new Big(day * DAY_SECONDS + clock - offset).plus(fraction) };
}

/** Below, at or above 0. Texts have no order, so for them it only tells equal from unequal. */
export function compareValues(a: Value, b: Value, tolerance?: Big): number {
  if (a.type === "number" && b.type === "number")
    return tolerance && a.number.minus(b.number).abs().lte(tolerance) ? 0 : a.number.cmp(b.number);
  if (a.type === "time" && b.type === "time")
    return a.instant && b.instant ? a.instant.cmp(b.instant) : a.day - b.day;
  return keyOf(a) === keyOf(b) ? 0 : 1;
}

/** The same for two values of one type exactly when no rule can tell them apart, as with 7 and 7.0. */
export function keyOf(value: Value): string {
  if (value.type === "text") return value.key;
  if (value.type === "time") return `${value.day} ${value.instant}`;
  return value.number.eq(0) ? "0" : value.number.toString();
}
