// A cell's stored value and its number format → its text. A format never rounds a value or hides a part of it.

import Big from "big.js";
import { dateFromSerial, format, getFormatInfo, type Token, tokenize } from "numfmt";
import { DAY_SECONDS, readTime } from "../../base/time.ts";
import { twoDigits } from "./dates.ts";

export interface CellFormat {
  isDate: boolean;
  ofNumber: (stored: string) => string;
  /** Strict workbooks store a date or a time as ISO 8601. */
  ofIsoDate: (stored: string) => string;
  ofText: (stored: string) => string;
}

const DAY_MS = DAY_SECONDS * 1000;
/** Dates are counted in days from 30 December 1899. Excel's serial numbers agree with that from March 1900. */
const DAYS_TO = { march1900: 61, year1904: 1462, year1970: 25_569, year10000: 2_958_466 } as const;
/** What Excel itself shows for a date that is out of range. */
const OUT_OF_RANGE = "###";
/** Excel's own limit. */
const LONGEST_CODE = 255;

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;
const PLACEHOLDERS: ReadonlySet<string> = new Set(["ZERO", "HASH", "QMARK", "GENERAL"]);
/** A format with one of these shows another number than the cell holds, or depends on the number. */
const RESTATING: ReadonlySet<string> = new Set(["EXP", "SLASH", "SCALE", "CONDITION"]);
const UNPRINTED: ReadonlySet<string> = new Set([
  "SKIP",
  "FILL",
  "COLOR",
  "MODIFIER",
  "DBNUM",
  "NATNUM",
  "GROUP",
  "POINT",
]);

export function cellFormat(written: string, countsFrom1904: boolean): CellFormat {
  const code = written.length > LONGEST_CODE || getFormatInfo(written).type === "error" ? "General" : written;
  const { isDate, type } = getFormatInfo(code);
  const tokens = tokenize(code);
  // The other sections are for negative numbers and zero, and may show a colour or a dash in place of the value.
  const sectionEnd = tokens.findIndex((token) => token.type === "BREAK");
  const section = sectionEnd < 0 ? tokens : tokens.slice(0, sectionEnd);
  const ofDays = dateWriter(section, type === "time");
  const ofValue = isDate
    ? (serial: number): string => ofDays(serial, (days) => dateOfSerial(days, countsFrom1904))
    : numberWriter(section);
  const addsToText = code !== "@" && tokens.some((token) => token.type === "TEXT");
  return {
    isDate,
    ofNumber: (stored) =>
      DECIMAL.test(stored) && Number.isFinite(Number(stored)) ? ofValue(Number(stored)) : stored,
    ofIsoDate: (stored) => {
      const days = daysOf(stored);
      return days === undefined ? stored : ofDays(days, dateOfDay);
    },
    ofText: (stored) =>
      addsToText && stored !== "" ? format(code, stored, { throws: false }).trim() : stored,
  };
}

/** A workbook has no time zones, so an offset is ignored. */
function daysOf(iso: string): number | undefined {
  const time = readTime(iso.trim().replace(/^T?(?=\d\d:)/, "1899-12-30T"));
  return time && DAYS_TO.year1970 + time.day + ((time.clock ?? 0) + Number(time.fraction)) / DAY_SECONDS;
}

/** Undefined for the day on which a time without a date falls. */
type Calendar = (days: number) => string | undefined;

function dateOfDay(days: number): string | undefined {
  return days === 0 ? undefined : new Date((days - DAYS_TO.year1970) * DAY_MS).toISOString().slice(0, 10);
}

function dateOfSerial(serial: number, countsFrom1904: boolean): string | undefined {
  const days = serial + (countsFrom1904 ? DAYS_TO.year1904 : 0);
  if (serial < 0 || days >= DAYS_TO.year10000) return OUT_OF_RANGE;
  return days === 0 ? undefined : dateFromSerial(days).slice(0, 3).map(twoDigits).join("-");
}

/** `2026-04-17`, `2026-04-17 09:30`, `09:30` or `36:00`, in whatever order and language the sheet shows them. */
function dateWriter(section: readonly Token[], isTime: boolean): (days: number, dateOf: Calendar) => string {
  const isDuration = section.some(({ type }) => type === "DURATION");
  // A fraction of a day is seldom exact, so parts of a second count only where the sheet shows them.
  const step = section.some(({ type }) => type === "ZERO") ? 1 : 1000;
  return (days, dateOf) => {
    if (Math.abs(days) >= DAYS_TO.year10000) return OUT_OF_RANGE;
    const ms = Math.round((days * DAY_MS) / step) * step;
    const day = Math.floor(ms / DAY_MS);
    const date = isDuration || (isTime && Math.abs(day) < DAYS_TO.march1900) ? undefined : dateOf(day);
    if (date === undefined) return (ms < 0 ? "-" : "") + clockText(Math.abs(ms));
    return ms === day * DAY_MS || date === OUT_OF_RANGE ? date : `${date} ${clockText(ms - day * DAY_MS)}`;
  };
}

function clockText(ms: number): string {
  const minutesAndSeconds = new Date(ms).toISOString().slice(13, 23);
  return twoDigits(Math.floor(ms / 3_600_000)) + minutesAndSeconds.replace(/(:00)?\.000$/, "");
}

/**
 * Keeps what a format adds to a number's meaning: `$12.50`, `15%`, `CLM-00123`. Digits are not grouped and the
 * decimal mark is a point, so that an amount can be read back.
 */
function numberWriter(section: readonly Token[]): (value: number) => string {
  const isPlaceholder = ({ type }: Token): boolean => PLACEHOLDERS.has(type);
  const [start, end] = [section.findIndex(isPlaceholder), section.findLastIndex(isPlaceholder) + 1];
  const restates = section.some(
    ({ type }, index) => RESTATING.has(type) && (type !== "SLASH" || index > start),
  );
  if (start < 0 || restates) return plainNumber;
  const [before, after] = [
    labelOf(section.slice(0, start)).trimStart(),
    labelOf(section.slice(end)).trimEnd(),
  ];
  const point = section.findIndex(({ type }, index) => type === "POINT" && index >= start - 1);
  const wholeEnd = point < 0 ? end : Math.min(point, end);
  const mask = maskOf(section.slice(start, wholeEnd));
  if (before + after === "" && !mask) return plainNumber;
  const decimals = section.slice(wholeEnd, end).filter(({ type }) => type === "ZERO").length;
  const scale = section.some(({ type }) => type === "PERCENT") ? 100 : 1;
  return (value) => {
    if (Math.abs(value * scale) >= 1e15) return plainNumber(value);
    const [whole = "", fraction = ""] = plainNumber(Math.abs(value * scale)).split(".");
    const digits = [
      mask ? format(mask, Number(whole), { throws: false }) : whole,
      fraction.padEnd(decimals, "0"),
    ];
    return `${value < 0 ? "-" : ""}${before}${digits.filter(Boolean).join(".")}${after}`;
  };
}

/** The pattern of an id, such as `00000` or `000-00-0000`. Undefined for one that only groups digits. */
function maskOf(whole: readonly Token[]): string | undefined {
  const tokens = whole.filter(({ type, value }) => !UNPRINTED.has(type) && !/^[,'’.\s]$/.test(value));
  const isId =
    tokens.filter(({ type }) => type === "ZERO").length > 1 ||
    tokens.some(({ type }) => !PLACEHOLDERS.has(type));
  return isId ? whole.flatMap(({ type, raw }) => (type === "GROUP" ? [] : raw)).join("") : undefined;
}

/** The words or signs on one side of a number. Bare punctuation is left out: it could pass for a minus. */
function labelOf(tokens: readonly Token[]): string {
  const label = tokens
    // `[$€-407]` names a currency and a language, and `[$-407]` only a language.
    .map(({ type, value }) =>
      type === "LOCALE" ? value.replace(/-.*/, "") : UNPRINTED.has(type) ? "" : value,
    )
    .join("");
  return /[^\s().,+\-–—]/.test(label) ? label : "";
}

/** Excel keeps 15 digits, and the rest is binary noise. A longer number is written in a form that shows the loss. */
function plainNumber(value: number): string {
  const kept = new Big(value.toPrecision(15));
  return kept.e < 15 ? kept.toFixed() : kept.toExponential().toUpperCase();
}
