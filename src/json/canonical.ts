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
  OBJECT,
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
  if (omit && node.type === "object") writeObject(out, node.tape, node.token, omit);
  else writeValue(out, node.tape, node.token);
}

export function canonicalBytes(node: JsonNode): Uint8Array {
  const out = new ByteBuffer();
  writeCanonical(out, node);
  return out.view();
}

export function canonicalText(node: JsonNode): string {
  return fromUtf8(canonicalBytes(node));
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

function writeValue(out: ByteBuffer, tape: Tape, token: number): void {
  const kind = kindAt(tape.words, token);
  if (kind === OBJECT) writeObject(out, tape, token, undefined);
  else if (kind === ARRAY) writeArray(out, tape, token);
  else writeScalar(out, tape, token, kind);
}

function writeScalar(out: ByteBuffer, tape: Tape, token: number, kind: number): void {
  const { bytes, data, words } = tape;
  const start = startAt(words, token);
  const end = secondWord(words, token);
  // JSON.stringify escapes exactly the characters that Python does, and spells them alike.
  if (kind === ESCAPED_STRING) out.text(JSON.stringify(new JsonNode(tape, token).string));
  else if (kind === FLOAT && !isShortestDecimal(bytes, start, end))
    out.text(pythonFloat(Number(new JsonNode(tape, token).spelling)));
  else {
    const isMinusZero = kind === INTEGER && bytes[start] === MINUS && bytes[start + 1] === ZERO;
    out.copy(data, bytes.length, isMinusZero ? start + 1 : start, end);
  }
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

function writeArray(out: ByteBuffer, tape: Tape, array: number): void {
  const { words } = tape;
  out.byte(0x5b);
  for (let item = array + 1, end = secondWord(words, array); item < end; item = tokenAfter(words, item)) {
    if (item > array + 1) out.byte(COMMA);
    writeValue(out, tape, item);
  }
  out.byte(0x5d);
}

function writeObject(
  out: ByteBuffer,
  tape: Tape,
  object: number,
  omit: ReadonlySet<string> | undefined,
): void {
  const { words, keys } = tape;
  const { labels, labelStarts } = keys;
  const members: number[] = [];
  for (let key = object + 1, end = secondWord(words, object); key < end; key = tokenAfter(words, key + 1)) {
    if (!omit?.has(keys.nameOf(secondWord(words, key)))) members.push(key);
  }
  sortByName(members, words, keys.ranks);
  out.byte(0x7b);
  for (const key of members) {
    const number = secondWord(words, key);
    if (key !== members[0]) out.byte(COMMA);
    out.append(labels, labelStarts[number] as number, labelStarts[number + 1] as number);
    writeValue(out, tape, key + 1);
  }
  out.byte(0x7d);
}

/** Uses insertion sort for small objects, which are most of the evidence and for which `sort` is slow. */
function sortByName(members: number[], words: Int32Array, ranks: Int32Array): void {
  const rankOf = (key: number): number => ranks[secondWord(words, key)] as number;
  if (members.length > 32) {
    members.sort((a, b) => rankOf(a) - rankOf(b));
    return;
  }
  for (let next = 1; next < members.length; next++) {
    const key = members[next] as number;
    const rank = rankOf(key);
    let at = next;
    for (; at > 0 && rankOf(members[at - 1] as number) > rank; at--) members[at] = members[at - 1] as number;
    members[at] = key;
  }
}
