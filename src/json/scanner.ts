import { LIMITS } from "../base/limits.ts";
import { formatNumber, quote } from "../base/text.ts";
import { dataViewOf } from "./byte-buffer.ts";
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

/** The literals, by their first byte. Python writes NaN and Infinity, so those are accepted too. */
const WORDS: ReadonlyMap<number, string> = new Map(
  ["true", "false", "null", "NaN", "Infinity", "-Infinity"].map((word) => [word.charCodeAt(0), word]),
);

/**
 * Checks JSON bytes and indexes them into a tape, a slice at a time and without recursion.
 * Token 0 is an array of the top-level values, of which JSON Lines has several.
 */
export class Scanner {
  readonly #bytes: Uint8Array;
  readonly #data: DataView;
  readonly #keys: KeyTable;
  #words: Int32Array;
  #tokens = 0;
  #at: number;
  /** The innermost open container. Until it closes, its second word holds the container around it. */
  #open = 0;
  #depth = 0;

  constructor(bytes: Uint8Array, start: number) {
    this.#bytes = bytes;
    this.#data = dataViewOf(bytes);
    this.#keys = KeyTable.forDocument(bytes.length);
    this.#words = allocateWords(2 * Math.min(4096, 8 + (bytes.length >> 3)));
    this.#at = start;
    write(this.#words, this.#tokens++, ARRAY, start, 0);
  }

  get offset(): number {
    return this.#at;
  }

  /**
   * Reads about `budget` more bytes, and returns the tape once there are none left.
   * It is one loop over locals because all reading time is spent here. Each turn takes one value.
   */
  scan(budget: number): Tape | undefined {
    const [bytes, data, keys] = [this.#bytes, this.#data, this.#keys];
    let [words, tokens, at, open] = [this.#words, this.#tokens, this.#at, this.#open];
    let inObject = kindAt(words, open) === OBJECT;
    for (const stop = at + budget; at < stop; ) {
      if (tokens * 2 + 4 > words.length) words = this.#grown(tokens, at);
      at = skipSpace(bytes, at);
      const guess = inObject ? keys.guess(data, bytes.length, at) : -1;
      if (guess >= 0) {
        write(words, tokens++, KEY, at, guess);
        at = skipSpace(bytes, at + keys.labelLength(guess));
      } else if (inObject) {
        if (byteAt(bytes, at) !== QUOTE) throw unexpected(bytes, at, "a key in double quotes");
        const end = Math.abs(skipString(bytes, data, at));
        write(words, tokens++, KEY, at, keys.intern(data, at, end));
        at = skipSpace(bytes, end);
        if (byteAt(bytes, at) !== COLON) throw unexpected(bytes, at, "a colon");
        at = skipSpace(bytes, at + 1);
      }

      const byte = byteAt(bytes, at);
      if (byte === QUOTE) {
        const end = skipString(bytes, data, at);
        write(words, tokens++, end < 0 ? ESCAPED_STRING : PLAIN_STRING, at, Math.abs(end));
        at = Math.abs(end);
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (this.#depth++ === LIMITS.nesting)
          throw errorAt(bytes, at, `The JSON nests deeper than the limit of ${LIMITS.nesting} levels`);
        inObject = byte === OPEN_OBJECT;
        write(words, tokens, inObject ? OBJECT : ARRAY, at, open);
        open = tokens++;
        at = skipSpace(bytes, at + 1);
        if (byteAt(bytes, at) !== (inObject ? CLOSE_OBJECT : CLOSE_ARRAY)) continue;
      } else at = writeNumberOrWord(bytes, at, words, tokens++);

      while (open !== 0) {
        at = skipSpace(bytes, at);
        const next = byteAt(bytes, at++);
        if (next === COMMA) break;
        if (next !== (inObject ? CLOSE_OBJECT : CLOSE_ARRAY))
          throw unexpected(bytes, at - 1, inObject ? "a comma or }" : "a comma or ]");
        if (inObject) this.#refuseRepeatedKeys(open, tokens);
        else if (tokens - open > LIMITS.itemsInOneList) this.#refuseLongList(open, tokens);
        const outer = secondWord(words, open);
        words[open * 2 + 1] = tokens;
        open = outer;
        inObject = kindAt(words, open) === OBJECT;
        this.#depth--;
      }
      if (open === 0 && endsAt(bytes, at)) {
        if (tokens > LIMITS.itemsInOneList) this.#refuseLongList(0, tokens);
        words[1] = tokens;
        return { bytes, data, words, keys };
      }
    }
    [this.#tokens, this.#at, this.#open] = [tokens, at, open];
    return undefined;
  }

  #refuseRepeatedKeys(object: number, end: number): void {
    const words = this.#words;
    const keys = this.#keys;
    keys.beginObject();
    for (let key = object + 1; key < end; key = tokenAfter(words, key + 1)) {
      const number = secondWord(words, key);
      if (keys.isRepeat(number)) {
        throw errorAt(
          this.#bytes,
          startAt(words, key),
          `The key ${quote(keys.nameOf(number))} is repeated in one object`,
          "Two readers could see two different records, so it is not read.",
        );
      }
    }
  }

  #refuseLongList(array: number, end: number): void {
    let items = 0;
    for (let item = array + 1; item < end; item = tokenAfter(this.#words, item)) items++;
    if (items > LIMITS.itemsInOneList)
      throw errorAt(
        this.#bytes,
        startAt(this.#words, array),
        `A list holds more than the limit of ${formatNumber(LIMITS.itemsInOneList)} items`,
      );
  }

  /**
   * Estimates the final size from the tokens per byte so far, generously: memory that is never written
   * costs nothing.
   */
  #grown(tokens: number, at: number): Int32Array {
    if (tokens >= LIMITS.values)
      throw errorAt(
        this.#bytes,
        at,
        `The JSON holds more than the limit of ${formatNumber(LIMITS.values)} names and values`,
      );
    const expected = (tokens * this.#bytes.length) / at;
    const words = new Int32Array(
      Math.ceil(Math.min(expected * 2, tokens + this.#bytes.length - at, LIMITS.values) + 4) * 2,
    );
    words.set(this.#words);
    this.#words = words;
    return words;
  }
}

function write(words: Int32Array, token: number, kind: number, start: number, second: number): void {
  words[token * 2] = firstWord(start, kind);
  words[token * 2 + 1] = second;
}

/** The byte at an offset, or 0 past the end. */
function byteAt(bytes: Uint8Array, at: number): number {
  return at < bytes.length ? (bytes[at] as number) : 0;
}

/** Returns the offset past it. */
function writeNumberOrWord(bytes: Uint8Array, start: number, words: Int32Array, token: number): number {
  const byte = byteAt(bytes, start);
  if (isDigit(byte) || (byte === MINUS && isDigit(byteAt(bytes, start + 1)))) {
    const integerEnd = skipInteger(bytes, start);
    const end = skipFractionAndExponent(bytes, integerEnd);
    write(words, token, end === integerEnd ? INTEGER : FLOAT, start, end);
    return end;
  }
  const word = WORDS.get(byte);
  if (word === undefined) throw unexpected(bytes, start, "a value");
  const end = skipWord(bytes, start, word);
  write(words, token, byte >= 0x61 ? LITERAL : FLOAT, start, end);
  return end;
}

/** After a top-level value there is the end of the file, or else an object on a new line. */
function endsAt(bytes: Uint8Array, end: number): boolean {
  const next = skipSpace(bytes, end);
  if (next === bytes.length) return true;
  const onNewLine = bytes.subarray(end, next).some((byte) => byte === 0x0a || byte === 0x0d);
  if (bytes[next] !== OPEN_OBJECT || !onNewLine) throw unexpected(bytes, next, "the end of the file");
  return false;
}
