// The canonical form is Python's, not RFC 8785:
//   json.dumps(json.loads(text), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
import { fromUtf8, toUtf8 } from "../base/text.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { JsonNode } from "./node.ts";
import {
  ARRAY,
  ESCAPED_STRING,
  FLOAT,
  INTEGER,
  kindAt,
  LITERAL,
  OBJECT,
  PLAIN_STRING,
  secondWord,
  startAt,
  type Tape,
  tokenAfter,
} from "./tape.ts";

const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** Writes straight from the tape. `omit` leaves members out of the outermost object only. */
export function writeCanonical(out: ByteBuffer, node: JsonNode, omit?: ReadonlySet<string>): void {
  if (omit && node.type === "object") writeObject(out, node.tape, node.token, 0, omit);
  else writeValue(out, node.tape, node.token, 0);
}

export function canonicalBytes(node: JsonNode): Uint8Array {
  const out = new ByteBuffer();
  writeCanonical(out, node);
  return out.view();
}

export function canonicalText(node: JsonNode): string {
  return isCanonical(node.tape, node.token) ? node.spelling : fromUtf8(canonicalBytes(node));
}

/** The `ensure_ascii=True` variant of a canonical text. */
export function asciiVariant(canonical: string): string {
  return canonical.replace(/[\u007f-\uffff]/g, escapedUnit);
}

export function escapedUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function canonicalAsciiBytes(node: JsonNode): Uint8Array {
  return toUtf8(asciiVariant(canonicalText(node)));
}

/** Python's `repr` of a float. Both languages print the shortest digits that round-trip. */
export function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16)
    return value.toExponential().replace(/\d+$/, (exponent) => exponent.padStart(2, "0"));
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/**
 * The keys of the objects that are being written, each object's sorted and above those of the object around it.
 * `free` is where the unused part begins. An array for each object would take a fifth longer.
 */
let sortedKeys = new Int32Array(1024);

function writeValue(out: ByteBuffer, tape: Tape, token: number, free: number): void {
  const kind = kindAt(tape.words, token);
  if (kind === OBJECT) writeObject(out, tape, token, free, undefined);
  else if (kind === ARRAY) writeArray(out, tape, token, free);
  else writeScalar(out, tape, token, kind);
}

/** Whether the token is a scalar that the file spells as the canonical form does. */
function isCanonical({ bytes, words }: Tape, token: number): boolean {
  const kind = kindAt(words, token);
  const start = startAt(words, token);
  if (kind === INTEGER) return bytes[start] !== MINUS || bytes[start + 1] !== ZERO;
  if (kind === FLOAT) return isShortestDecimal(bytes, start, secondWord(words, token));
  return kind === PLAIN_STRING || kind === LITERAL;
}

function writeScalar(out: ByteBuffer, tape: Tape, token: number, kind: number): void {
  const { bytes, data, words } = tape;
  if (isCanonical(tape, token)) out.copy(data, bytes.length, startAt(words, token), secondWord(words, token));
  // JSON.stringify escapes exactly the characters that Python does, and spells them alike.
  else if (kind === ESCAPED_STRING) out.text(JSON.stringify(new JsonNode(tape, token).string));
  else out.text(kind === FLOAT ? pythonFloat(Number(new JsonNode(tape, token).spelling)) : "0");
}

/**
 * Whether Python would print this float as it is written, like `8.6` or `7.0`. A double keeps any fifteen
 * digits.
 */
function isShortestDecimal(bytes: Uint8Array, start: number, end: number): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  if (end - first > 16 || (bytes[end - 1] === ZERO && bytes[end - 2] !== POINT)) return false;
  for (let at = first; at < end; at++) if ((bytes[at] as number) > 0x39) return false;
  // Python prints numbers below 0.0001 with an exponent.
  return bytes[first] !== ZERO || bytes[first + 2] !== ZERO;
}

function writeArray(out: ByteBuffer, tape: Tape, array: number, free: number): void {
  const { words } = tape;
  out.byte(0x5b);
  for (let item = array + 1, end = secondWord(words, array); item < end; item = tokenAfter(words, item)) {
    if (item > array + 1) out.byte(COMMA);
    writeValue(out, tape, item, free);
  }
  out.byte(0x5d);
}

function writeObject(
  out: ByteBuffer,
  tape: Tape,
  object: number,
  free: number,
  omit: ReadonlySet<string> | undefined,
): void {
  const { bytes, data, words, keys } = tape;
  const { labels, labelStarts } = keys;
  const end = sortKeys(tape, object, free, omit);
  out.byte(0x7b);
  for (let at = free; at < end; at++) {
    const key = sortedKeys[at] as number;
    const number = secondWord(words, key);
    if (at > free) out.byte(COMMA);
    out.append(labels, labelStarts[number] as number, labelStarts[number + 1] as number);
    // Most values are plain strings, for which the call would take longer than the copy.
    if (kindAt(words, key + 1) === PLAIN_STRING)
      out.copy(data, bytes.length, startAt(words, key + 1), secondWord(words, key + 1));
    else writeValue(out, tape, key + 1, end);
  }
  out.byte(0x7d);
}

/** `sort` is slow for small objects, which are most of the evidence, so up to this many keys are sorted as they come. */
const FEW_KEYS = 32;

/** Puts the object's keys into `sortedKeys` from `start` on, and returns where they end. */
function sortKeys(
  { words, keys }: Tape,
  object: number,
  start: number,
  omit: ReadonlySet<string> | undefined,
): number {
  const { ranks } = keys;
  let end = start;
  for (let key = object + 1, past = secondWord(words, object); key < past; key = tokenAfter(words, key + 1)) {
    if (omit?.has(keys.nameOf(secondWord(words, key)))) continue;
    if (end === sortedKeys.length) makeRoom();
    const sorted = sortedKeys;
    const rank = rankOf(key, words, ranks);
    const lowest = end - start < FEW_KEYS ? start : end;
    let at = end++;
    for (; at > lowest && rankOf(sorted[at - 1] as number, words, ranks) > rank; at--)
      sorted[at] = sorted[at - 1] as number;
    sorted[at] = key;
  }
  if (end - start > FEW_KEYS) sortByRank(sortedKeys.subarray(start, end), words, ranks);
  return end;
}

function makeRoom(): void {
  const larger = new Int32Array(sortedKeys.length * 2);
  larger.set(sortedKeys);
  sortedKeys = larger;
}

function sortByRank(keys: Int32Array, words: Int32Array, ranks: Int32Array): void {
  keys.sort((a, b) => rankOf(a, words, ranks) - rankOf(b, words, ranks));
}

function rankOf(key: number, words: Int32Array, ranks: Int32Array): number {
  return ranks[secondWord(words, key)] as number;
}
