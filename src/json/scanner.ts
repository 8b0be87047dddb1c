import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/text.ts";
import { KeyTable } from "./key-table.ts";
import { isDigit, skipFractionAndExponent, skipInteger, skipSpace, skipString, skipWord } from "./scalars.ts";
import { allocateWords } from "./slab.ts";
import { errorAt, unexpected } from "./syntax-error.ts";
import {
  ARRAY,
  ESCAPED_STRING,
  FLOAT,
  firstWord,
  INTEGER,
  KEY,
  kindAt,
  LITERAL,
  OBJECT,
  PLAIN_STRING,
  secondWord,
  startAt,
  type Tape,
  tokenAfter,
} from "./tape.ts";

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const COLON = 0x3a;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** By first byte. Python writes NaN and Infinity, so they are read and kept. */
const WORDS: ReadonlyMap<number, string> = new Map(
  ["true", "false", "null", "NaN", "Infinity", "-Infinity"].map((word) => [word.charCodeAt(0), word]),
);

/**
 * Checks JSON bytes and indexes them into a tape, a slice at a time and without recursion.
 * Token 0 is an array of the top-level values, of which JSON Lines has several.
 */
export class Scanner {
  readonly #bytes: Uint8Array;
  readonly #keys: KeyTable;
  readonly #open: number[] = [];
  #words: Int32Array;
  #tokens = 0;
  #at: number;

  constructor(bytes: Uint8Array, start: number) {
    this.#bytes = bytes;
    this.#keys = KeyTable.forDocument(bytes.length);
    this.#words = allocateWords(2 * Math.min(4096, 8 + (bytes.length >> 3)));
    this.#at = start;
    this.#push(ARRAY, start, 0);
  }

  get offset(): number {
    return this.#at;
  }

  /** Reads about `budget` more bytes, and returns the tape once there are none left. */
  scan(budget: number): Tape | undefined {
    const stop = this.#at + budget;
    while (this.#at < stop) {
      if (this.#beginValue()) this.#endValue();
      if (this.#open.length === 0 && this.#endRecord()) {
        this.#words[1] = this.#tokens;
        return { bytes: this.#bytes, words: this.#words, keys: this.#keys };
      }
    }
    return undefined;
  }

  /** False when a container was opened and its first value comes next. */
  #beginValue(): boolean {
    const byte = this.#peek();
    if (byte !== OPEN_OBJECT && byte !== OPEN_ARRAY) {
      this.#scalar(byte);
      return true;
    }
    if (this.#open.length === LIMITS.nesting) {
      throw errorAt(
        this.#bytes,
        this.#at,
        `The JSON nests deeper than the limit of ${LIMITS.nesting} levels`,
      );
    }
    this.#open.push(this.#push(byte === OPEN_OBJECT ? OBJECT : ARRAY, this.#at++, 0));
    if (this.#peek() === (byte === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY)) return true;
    if (byte === OPEN_OBJECT) this.#key();
    return false;
  }

  /** Closes the containers that end here, and stops before the next value. */
  #endValue(): void {
    const open = this.#open;
    while (open.length > 0) {
      const container = open[open.length - 1] as number;
      const isObject = kindAt(this.#words, container) === OBJECT;
      const byte = this.#peek();
      if (byte === COMMA) {
        this.#at++;
        if (isObject) this.#key();
        return;
      }
      if (byte !== (isObject ? CLOSE_OBJECT : CLOSE_ARRAY)) {
        throw unexpected(this.#bytes, this.#at, isObject ? "a comma or }" : "a comma or ]");
      }
      this.#at++;
      this.#words[container * 2 + 1] = this.#tokens;
      if (isObject) this.#refuseRepeatedKeys(container);
      open.pop();
    }
  }

  /** True at the end of the file. Only an object on a new line may follow a top-level value. */
  #endRecord(): boolean {
    const end = this.#at;
    const next = this.#peek();
    if (this.#at === this.#bytes.length) return true;
    const onNewLine = this.#bytes.subarray(end, this.#at).some((byte) => byte === 0x0a || byte === 0x0d);
    if (next !== OPEN_OBJECT || !onNewLine) throw unexpected(this.#bytes, this.#at, "the end of the file");
    return false;
  }

  #scalar(byte: number): void {
    const bytes = this.#bytes;
    const start = this.#at;
    let kind: number;
    if (byte === QUOTE) {
      const end = skipString(bytes, start);
      kind = end < 0 ? ESCAPED_STRING : PLAIN_STRING;
      this.#at = Math.abs(end);
    } else if (isDigit(byte) || (byte === MINUS && isDigit(bytes[start + 1] ?? 0))) {
      const integerEnd = skipInteger(bytes, start);
      this.#at = skipFractionAndExponent(bytes, integerEnd);
      kind = this.#at === integerEnd ? INTEGER : FLOAT;
    } else {
      const word = WORDS.get(byte);
      if (word === undefined) throw unexpected(bytes, start, "a value");
      this.#at = skipWord(bytes, start, word);
      kind = byte >= 0x61 ? LITERAL : FLOAT;
    }
    this.#push(kind, start, this.#at);
  }

  #key(): void {
    const bytes = this.#bytes;
    if (this.#peek() !== QUOTE) throw unexpected(bytes, this.#at, "a key in double quotes");
    const start = this.#at;
    this.#at = Math.abs(skipString(bytes, start));
    const number = this.#keys.intern(bytes, start, this.#at);
    this.#push(KEY, start, number);
    if (this.#peek() !== COLON) throw unexpected(bytes, this.#at, "a colon");
    this.#at++;
  }

  #refuseRepeatedKeys(object: number): void {
    const words = this.#words;
    this.#keys.beginObject();
    for (let key = object + 1; key < this.#tokens; key = tokenAfter(words, key + 1)) {
      const number = secondWord(words, key);
      if (this.#keys.isRepeat(number)) {
        throw errorAt(
          this.#bytes,
          startAt(words, key),
          `The key ${quote(this.#keys.nameOf(number))} is repeated in one object`,
          "Two readers could see two different records, so it is not read.",
        );
      }
    }
  }

  /** Moves to the next byte that is not white space and returns it, or 0 at the end. */
  #peek(): number {
    this.#at = skipSpace(this.#bytes, this.#at);
    return this.#at < this.#bytes.length ? (this.#bytes[this.#at] as number) : 0;
  }

  #push(kind: number, start: number, second: number): number {
    if (this.#tokens * 2 === this.#words.length) this.#grow();
    this.#words[this.#tokens * 2] = firstWord(start, kind);
    this.#words[this.#tokens * 2 + 1] = second;
    return this.#tokens++;
  }

  /** Sized from the density so far, because doubling would waste up to a whole tape of memory. */
  #grow(): void {
    const expected = (this.#tokens * this.#bytes.length) / this.#at;
    const tokens = Math.min(Math.max(expected * 1.1, this.#tokens * 1.25), this.#tokens * 16);
    const words = new Int32Array(Math.ceil(tokens) * 2);
    words.set(this.#words);
    this.#words = words;
  }
}
