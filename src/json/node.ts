import { fromUtf8 } from "../base/text.ts";
import { placeOf } from "./syntax-error.ts";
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

export type JsonType = "null" | "boolean" | "integer" | "float" | "string" | "array" | "object";

/** One value in a JSON text. Nothing is decoded until it is asked for. */
export class JsonNode {
  readonly tape: Tape;
  readonly token: number;

  constructor(tape: Tape, token: number) {
    this.tape = tape;
    this.token = token;
  }

  get type(): JsonType {
    switch (this.#kind) {
      case OBJECT:
        return "object";
      case ARRAY:
        return "array";
      case INTEGER:
        return "integer";
      case FLOAT:
        return "float";
      case LITERAL:
        return this.tape.bytes[this.#start] === 0x6e ? "null" : "boolean";
      default:
        return "string";
    }
  }

  get isContainer(): boolean {
    return this.#kind >= ARRAY;
  }

  /** The line and column where the value begins. Slow: for messages only. */
  get place(): string {
    return placeOf(this.tape.bytes, this.#start);
  }

  /** A scalar exactly as the file spells it. */
  get spelling(): string {
    return this.#decode(this.#start, this.#end);
  }

  /** The value's text in the file, without its closing brackets. For searching. */
  get looseText(): string {
    const { words } = this.tape;
    const last = tokenAfter(words, this.token) - 1;
    return this.#decode(
      this.#start,
      kindAt(words, last) >= ARRAY ? startAt(words, last) : secondWord(words, last),
    );
  }

  get string(): string | undefined {
    const kind = this.#kind;
    if (kind === PLAIN_STRING) return this.#decode(this.#start + 1, this.#end - 1);
    return kind === ESCAPED_STRING ? JSON.parse(this.spelling) : undefined;
  }

  /**
   * Like `string`, but returns `guess` itself when the two are equal, which saves decoding and a second
   * copy.
   */
  stringLike(guess: string | undefined): string | undefined {
    return guess !== undefined && this.is(guess) ? guess : this.string;
  }

  /**
   * The integer as a number if that is exact, and otherwise as a bigint. The two compare correctly with
   * `<`.
   */
  get integer(): number | bigint | undefined {
    if (this.#kind !== INTEGER) return undefined;
    const value = Number(this.spelling);
    return Number.isSafeInteger(value) ? value + 0 : BigInt(this.spelling);
  }

  /** Whether this is the given string, such as a hash. ASCII is compared without decoding it. */
  is(text: string): boolean {
    if (this.#kind !== PLAIN_STRING) return this.string === text;
    const { bytes } = this.tape;
    const start = this.#start + 1;
    const length = this.#end - 1 - start;
    // Only text that is not ASCII takes more bytes than it has characters.
    if (length !== text.length)
      return length > text.length && /\P{ASCII}/u.test(text) && this.string === text;
    let differences = 0;
    for (let at = 0; at < length && differences === 0; at++) {
      const code = text.charCodeAt(at);
      differences = ((bytes[start + at] as number) ^ code) | (code >> 7);
    }
    return differences === 0;
  }

  /** An object's member, even if it is null. */
  member(name: string): JsonNode | undefined {
    const token = this.#find(name);
    return token === 0 ? undefined : new JsonNode(this.tape, token);
  }

  /** An object's member, with null counting as absent. */
  get(name: string): JsonNode | undefined {
    const token = this.#find(name);
    const { bytes, words } = this.tape;
    const isAbsent =
      token === 0 || (kindAt(words, token) === LITERAL && bytes[startAt(words, token)] === 0x6e);
    return isAbsent ? undefined : new JsonNode(this.tape, token);
  }

  /** The names of an object's members, in file order. */
  names(): string[] {
    const names: string[] = [];
    if (this.#kind !== OBJECT) return names;
    const { words, keys } = this.tape;
    for (let key = this.token + 1, end = this.#end; key < end; key = tokenAfter(words, key + 1))
      names.push(keys.nameOf(secondWord(words, key)));
    return names;
  }

  /** An object's members in file order; none for any other type. */
  entries(): [string, JsonNode][] {
    const entries: [string, JsonNode][] = [];
    if (this.#kind !== OBJECT) return entries;
    const { words, keys } = this.tape;
    for (let key = this.token + 1, end = this.#end; key < end; key = tokenAfter(words, key + 1)) {
      entries.push([keys.nameOf(secondWord(words, key)), new JsonNode(this.tape, key + 1)]);
    }
    return entries;
  }

  /** An array's items; none for any other type. */
  items(): JsonNode[] {
    const items: JsonNode[] = [];
    if (this.#kind !== ARRAY) return items;
    for (let item = this.token + 1, end = this.#end; item < end; item = tokenAfter(this.tape.words, item)) {
      items.push(new JsonNode(this.tape, item));
    }
    return items;
  }

  /** An object's members or an array's items, each with its name or index. */
  children(): [string | number, JsonNode][] {
    return this.#kind === ARRAY ? [...this.items().entries()] : this.entries();
  }

  /** Plain values for a validator. Numbers lose their spelling, so never hash the outcome. */
  toPlain(): unknown {
    switch (this.type) {
      case "object":
        return Object.fromEntries(this.entries().map(([key, value]) => [key, value.toPlain()]));
      case "array":
        return this.items().map((item) => item.toPlain());
      case "string":
        return this.string;
      case "float":
        return Number(this.spelling);
      default:
        return JSON.parse(this.spelling);
    }
  }

  /** The token of a member's value, or 0. */
  #find(name: string): number {
    const { words, keys } = this.tape;
    const wanted = keys.numberOf(name);
    if (wanted === undefined || kindAt(words, this.token) !== OBJECT) return 0;
    for (
      let key = this.token + 1, end = secondWord(words, this.token);
      key < end;
      key = tokenAfter(words, key + 1)
    ) {
      if (secondWord(words, key) === wanted) return key + 1;
    }
    return 0;
  }

  #decode(start: number, end: number): string {
    return plainAscii(this.tape.bytes, start, end) ?? fromUtf8(this.tape.bytes.subarray(start, end));
  }

  get #kind(): number {
    return kindAt(this.tape.words, this.token);
  }

  get #start(): number {
    return startAt(this.tape.words, this.token);
  }

  get #end(): number {
    return secondWord(this.tape.words, this.token);
  }
}

/** One reusable array of character codes for each short length. */
const CODES: readonly number[][] = Array.from({ length: 81 }, (_, length) => new Array(length).fill(0));

/** A hot path that bypasses base/text.ts: for a short run of ASCII, this is much quicker than a decoder. */
function plainAscii(bytes: Uint8Array, start: number, end: number): string | undefined {
  const codes = end - start < CODES.length ? (CODES[end - start] as number[]) : undefined;
  if (!codes) return undefined;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte >= 0x80) return undefined;
    codes[at - start] = byte;
  }
  return String.fromCharCode.apply(undefined, codes);
}
