// Each function checks one piece of JSON that begins at `start`, and returns the offset past it.
import { cutOff, errorAt, unexpected } from "./syntax-error.ts";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const END = -1;

export function skipSpace(bytes: Uint8Array, start: number): number {
  let at = start;
  for (; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte > 0x20) break;
    if (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09) break;
  }
  return at;
}

/** The offset is negated when the string holds an escape, which saves a second pass over it. */
export function skipString(bytes: Uint8Array, data: DataView, start: number): number {
  const { length } = bytes;
  let sign = 1;
  for (let at = start + 1; at < length; ) {
    if (at + 4 <= length) {
      const special = specialBytes(data.getInt32(at, true));
      if (special === 0) {
        at += 4;
        continue;
      }
      at += (31 - Math.clz32(special & -special)) >> 3;
    }
    const byte = bytes[at] as number;
    if (byte === QUOTE) return sign * (at + 1);
    if (byte === BACKSLASH) {
      sign = -1;
      at = skipEscape(bytes, at);
    } else if (byte >= 0x80) at = skipMultibyte(bytes, at);
    else if (byte >= 0x20) at++;
    else throw errorAt(bytes, at, "Not valid JSON: a string holds a raw line break or control character");
  }
  throw cutOff(bytes);
}

/**
 * Of four bytes, sets the top bit of the first that is a quote, a backslash, a control character or not
 * ASCII. Each subtraction borrows only from such a byte, so bits before that one stay clear.
 */
function specialBytes(four: number): number {
  return (
    (four | (four - 0x20202020) | ((four ^ 0x22222222) - 0x01010101) | ((four ^ 0x5c5c5c5c) - 0x01010101)) &
    0x80808080
  );
}

function skipEscape(bytes: Uint8Array, start: number): number {
  // Escapes are read byte by byte inside the scanner's loop, so here and in `hexUnit` no decoder is called.
  const letter = String.fromCharCode(bytes[start + 1] ?? 0);
  if ('"\\/bfnrt'.includes(letter)) return start + 2;
  if (letter !== "u") throw unexpected(bytes, start + 1, "an escape such as \\n or \\u00e9");
  const unit = hexUnit(bytes, start + 2);
  if (unit < 0xd800 || unit > 0xdfff) return start + 6;
  if (start + 8 > bytes.length) throw cutOff(bytes);
  if (unit < 0xdc00 && bytes[start + 6] === BACKSLASH && bytes[start + 7] === 0x75) {
    const low = hexUnit(bytes, start + 8);
    if (low >= 0xdc00 && low <= 0xdfff) return start + 12;
  }
  throw errorAt(
    bytes,
    start,
    "A string holds a lone surrogate (half a character)",
    "Two readers could see two different records, so it is not read.",
  );
}

function hexUnit(bytes: Uint8Array, start: number): number {
  let unit = 0;
  for (let at = start; at < start + 4; at++) {
    const digit = Number.parseInt(String.fromCharCode(bytes[at] ?? 0), 16);
    if (Number.isNaN(digit)) throw unexpected(bytes, at, "a hex digit");
    unit = unit * 16 + digit;
  }
  return unit;
}

/** Well-formed UTF-8 only (Unicode table 3-7): no overlong forms, surrogates or values past U+10FFFF. */
function skipMultibyte(bytes: Uint8Array, start: number): number {
  const lead = bytes[start] as number;
  const end = start + (lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2);
  let low = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  let high = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  for (let at = start + 1; at < end; at++) {
    const byte = bytes[at];
    if (byte === undefined) throw cutOff(bytes);
    if (lead < 0xc2 || lead > 0xf4 || byte < low || byte > high) {
      throw errorAt(
        bytes,
        start,
        "The text is not UTF-8",
        "It may have been saved as ANSI or Windows-1252: ask for the original file.",
      );
    }
    low = 0x80;
    high = 0xbf;
  }
  return end;
}

export function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

function skipDigits(bytes: Uint8Array, start: number): number {
  let at = start;
  while (isDigit(bytes[at] ?? END)) at++;
  if (at === start) throw unexpected(bytes, at, "a digit");
  return at;
}

export function skipInteger(bytes: Uint8Array, start: number): number {
  const at = bytes[start] === 0x2d ? start + 1 : start;
  return bytes[at] === 0x30 ? at + 1 : skipDigits(bytes, at);
}

/** Returns `start` when the number has no fraction and no exponent. */
export function skipFractionAndExponent(bytes: Uint8Array, start: number): number {
  const at = bytes[start] === 0x2e ? skipDigits(bytes, start + 1) : start;
  if (bytes[at] !== 0x65 && bytes[at] !== 0x45) return at;
  const signed = bytes[at + 1] === 0x2b || bytes[at + 1] === 0x2d;
  return skipDigits(bytes, at + (signed ? 2 : 1));
}

export function skipWord(bytes: Uint8Array, start: number, word: string): number {
  for (let offset = 0; offset < word.length; offset++) {
    if (bytes[start + offset] !== word.charCodeAt(offset)) {
      throw start + offset >= bytes.length ? cutOff(bytes) : unexpected(bytes, start, "a value");
    }
  }
  return start + word.length;
}
