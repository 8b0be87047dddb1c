// Text: to and from bytes, and worded for a reader. No other module decodes bytes.

import {
  latin1fromString,
  latin1toString,
  windows1252fromString,
  windows1252toString,
} from "@exodus/bytes/single-byte.js";
import { attempt } from "./attempt.ts";

const encoder = new TextEncoder();
// A leading U+FEFF inside a JSON string is content, so the decoder must keep it.
const exactDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const lossyDecoder = new TextDecoder();

export function toUtf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

/** `texts.map(toUtf8)`, with one call to the encoder if all are ASCII. */
export function eachToUtf8(texts: readonly string[]): Uint8Array[] {
  const joined = texts.join("");
  const { buffer, length } = toUtf8(joined);
  if (length !== joined.length) return texts.map(toUtf8);
  let end = 0;
  return texts.map((text) => {
    end += text.length;
    return new Uint8Array(buffer, end - text.length, text.length);
  });
}

/** Throws on bytes that are not UTF-8. */
export function fromUtf8(bytes: Uint8Array): string {
  return exactDecoder.decode(bytes);
}

/** Drops a byte-order mark, and turns bytes that are not UTF-8 into U+FFFD. */
export function fromUtf8Lossy(bytes: ArrayBufferView | undefined): string {
  return lossyDecoder.decode(bytes);
}

/** Decodes chunk after chunk, where a character may be split between two. Throws on bad bytes. */
export function utf8ChunkDecoder(): (chunk: Uint8Array) => string {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return (chunk: Uint8Array): string => decoder.decode(chunk, { stream: true });
}

/** For a stream, which may stop in the middle of its last character. Undefined unless all the rest is UTF-8. */
export function fromCutUtf8(bytes: Uint8Array): string | undefined {
  return attempt(() => utf8ChunkDecoder()(bytes));
}

/** Throws on bytes that are not UTF-16. */
export function fromUtf16(bytes: Uint8Array, encoding: "utf-16le" | "utf-16be"): string {
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** One character for each byte, with the byte's value, so that a pattern can match raw bytes. */
export const fromLatin1: (bytes: Uint8Array) => string = latin1toString;

/** Not by TextDecoder, because Node releases disagree on what it does with bytes 80 to 9F. */
export const fromWindows1252: (bytes: Uint8Array) => string = windows1252toString;

/** The upper half of code page 437, which the Encoding Standard, and so its libraries, leave out. */
const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

export function fromCp437(bytes: Uint8Array): string {
  return fromLatin1(bytes).replace(/[\x80-\xff]/g, (byte) => CP437.charAt(byte.charCodeAt(0) - 0x80));
}

/** The bytes that Windows-1252 or Latin-1 would show as this text, if there are any. */
export function toWindows1252(text: string): Uint8Array | undefined {
  // The two differ only in bytes 80 to 9F, which Latin-1 shows as control characters.
  const respelled = text.replace(/[\x80-\x9f]/g, (control) => fromWindows1252(latin1fromString(control)));
  return attempt(() => windows1252fromString(respelled));
}

/** Python's string order. JavaScript's own puts U+10000 and above before U+E000. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a.charCodeAt(at) !== b.charCodeAt(at)) {
      return (a.codePointAt(at) as number) - (b.codePointAt(at) as number);
    }
  }
  return a.length - b.length;
}

/** Characters that show as nothing, pass for a space, reorder text or drive a terminal. */
export const HIDDEN_CHARACTER: RegExp =
  /((?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/gu;

export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Evidence text made safe to show: every hidden character is spelled out. */
export function visible(text: string): string {
  return text.replace(HIDDEN_CHARACTER, (character) => `⟨${codePointName(character)}⟩`);
}

/** The same for two texts that a reader cannot tell apart: in NFC, without invisible characters or outer spaces. */
export function comparableText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFC")
    .trim();
}

export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A value from the evidence, set off inside one of our sentences. */
export function quote(text: string): string {
  return `“${truncate(text, 80)}”`;
}

export function shortHash(hash: string): string {
  return `${hash.slice(0, 8)}…${hash.slice(-4)}`;
}

/** Groups digits the same way in every locale. */
export function formatNumber(value: number): string {
  return Math.abs(value) < 1000 ? String(value) : groupDigits(String(value));
}

/** Puts commas into the whole part of a decimal, and rounds nothing. */
export function groupDigits(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? singular : plural}`;
}

/** "a, b and c", or "a, b, c and 4 more" past `most`. */
export function listOf(items: readonly string[], most: number = 3): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${formatNumber(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A label as it reads inside a sentence. Acronyms keep their capitals. */
export function inSentence(label: string): string {
  return /^\p{Lu}\p{Ll}/u.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label;
}
