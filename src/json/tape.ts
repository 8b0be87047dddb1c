import type { KeyTable } from "./key-table.ts";

/**
 * The index of a JSON text, called a tape as in simdjson: the untouched bytes, and two 32-bit words
 * for each token.
 *
 * The first word is the token's byte offset and kind. The second is, for a scalar, the offset just
 * past it; for a container, the token just past its contents; for a key, its number in `keys`.
 * An object's contents alternate key and value.
 */
export interface Tape {
  readonly bytes: Uint8Array;
  /** The same bytes, to be read four at a time. */
  readonly data: DataView;
  readonly words: Int32Array;
  readonly keys: KeyTable;
}

export const LITERAL = 0;
export const INTEGER = 1;
export const FLOAT = 2;
export const PLAIN_STRING = 3;
export const ESCAPED_STRING = 4;
export const KEY = 5;
export const ARRAY = 6;
export const OBJECT = 7;

export function firstWord(start: number, kind: number): number {
  return (start << 3) | kind;
}

export function kindAt(words: Int32Array, token: number): number {
  return (words[token * 2] as number) & 7;
}

export function startAt(words: Int32Array, token: number): number {
  return (words[token * 2] as number) >>> 3;
}

export function secondWord(words: Int32Array, token: number): number {
  return words[token * 2 + 1] as number;
}

/** The token after this value and everything inside it. */
export function tokenAfter(words: Int32Array, token: number): number {
  return kindAt(words, token) >= ARRAY ? secondWord(words, token) : token + 1;
}
