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
const COLON = 0x3a;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Writes straight from the tape. `omit` leaves members out of the outermost object only. */
export function writeCanonical(out: ByteBuffer, node: JsonNode, omit?: ReadonlySet<string>): void {
  if (omit && node.type === "object") writeObject(out, node.tape, node.token, omit);
  else writeValue(out, node.tape, node.token);
}

const scratch = new ByteBuffer();

/** Valid only until the next call: hash it or copy it. */
export function canonicalBytes(node: JsonNode): Uint8Array {
  scratch.clear();
  writeCanonical(scratch, node);
  return scratch.view();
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
  const { bytes, words } = tape;
  const kind = kindAt(words, token);
  if (kind === OBJECT) writeObject(out, tape, token);
  else if (kind === ARRAY) writeArray(out, tape, token);
  else if (kind === FLOAT) out.text(pythonFloat(Number(new JsonNode(tape, token).spelling)));
  // JSON.stringify escapes exactly the characters that Python does, and spells them alike.
  else if (kind === ESCAPED_STRING) out.text(JSON.stringify(new JsonNode(tape, token).string));
  else {
    const start = startAt(words, token);
    const isMinusZero = kind === INTEGER && bytes[start] === 0x2d && bytes[start + 1] === 0x30;
    out.copy(bytes, isMinusZero ? start + 1 : start, secondWord(words, token));
  }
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

function writeObject(out: ByteBuffer, tape: Tape, object: number, omit?: ReadonlySet<string>): void {
  const { words, keys } = tape;
  const members: number[] = [];
  for (let key = object + 1, end = secondWord(words, object); key < end; key = tokenAfter(words, key + 1)) {
    if (!omit?.has(keys.nameOf(secondWord(words, key)))) members.push(key);
  }
  sortKeys(members, tape);
  out.byte(0x7b);
  for (let index = 0; index < members.length; index++) {
    const key = members[index] as number;
    if (index > 0) out.byte(COMMA);
    writeKey(out, tape, key);
    out.byte(COLON);
    writeValue(out, tape, key + 1);
  }
  out.byte(0x7d);
}

function writeKey(out: ByteBuffer, { bytes, words, keys }: Tape, key: number): void {
  const start = startAt(words, key);
  let end = start + 1;
  while (bytes[end] !== QUOTE && bytes[end] !== BACKSLASH) end++;
  if (bytes[end] === QUOTE) out.copy(bytes, start, end + 1);
  else out.text(JSON.stringify(keys.nameOf(secondWord(words, key))));
}

/** Insertion sort for the small objects that make up most evidence, where `sort` costs most. */
function sortKeys(members: number[], { words, keys: { ranks } }: Tape): void {
  const rankOf = (key: number): number => ranks[secondWord(words, key)] as number;
  if (members.length > 24) {
    members.sort((a, b) => rankOf(a) - rankOf(b));
    return;
  }
  for (let next = 1; next < members.length; next++) {
    const key = members[next] as number;
    let at = next;
    for (; at > 0 && rankOf(members[at - 1] as number) > rankOf(key); at--)
      members[at] = members[at - 1] as number;
    members[at] = key;
  }
}
