import { fromUtf8 } from "../base/text.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { JsonNode } from "./node.ts";
import { ARRAY, kindAt, OBJECT, secondWord, startAt, type Tape, tokenAfter } from "./tape.ts";

/**
 * A value to write. It may mix new values with nodes of a parsed file, which keep their spelling. A generator
 * is a list that is too long to hold at once.
 */
export type JsonValue =
  JsonNode | string | number | readonly JsonValue[] | Generator<JsonValue> | ReadonlyMap<string, JsonValue>;

/** An object's members, ready to be changed and written. */
export function membersOf(node: JsonNode): Map<string, JsonValue> {
  return new Map(node.entries());
}

export function objectOf(members: Record<string, JsonValue>): Map<string, JsonValue> {
  return new Map(Object.entries(members));
}

/**
 * Indented UTF-8 JSON. Unlike `JSON.stringify`, it leaves `7.0` and long integers as they were.
 * A value that lies `levels` deep is written on one line.
 */
export function writeJson(
  value: JsonValue,
  levels: number = Number.POSITIVE_INFINITY,
): Uint8Array<ArrayBuffer> {
  return new Writer(levels).document(value).slice();
}

/** One line of JSON Lines, as lossless as `writeJson`. */
export function jsonLine(value: JsonValue): string {
  return fromUtf8(new Writer(0).document(value));
}

const [NEWLINE, SPACE, QUOTE, COMMA, COLON] = [0x0a, 0x20, 0x22, 0x2c, 0x3a];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

class Writer {
  readonly #out = new ByteBuffer();
  readonly #levels: number;
  #depth = 0;
  /** Nothing has been written yet in the innermost open container. */
  #isEmpty = true;

  constructor(levels: number) {
    this.#levels = levels;
  }

  document(value: JsonValue): Uint8Array<ArrayBuffer> {
    this.#value(value);
    this.#out.byte(NEWLINE);
    return this.#out.view();
  }

  #value(value: JsonValue): void {
    if (typeof value === "string") this.#string(value);
    else if (typeof value === "number") this.#out.text(JSON.stringify(value));
    else if (value instanceof JsonNode) this.#token(value.tape, value.token);
    else if (value instanceof Map) {
      this.#open(OPEN_OBJECT);
      value.forEach((member: JsonValue, name: string) => {
        this.#next();
        this.#string(name);
        this.#out.byte(COLON);
        this.#out.byte(SPACE);
        this.#value(member);
      });
      this.#close(CLOSE_OBJECT);
    } else {
      this.#open(OPEN_ARRAY);
      for (const item of value as Iterable<JsonValue>) {
        this.#next();
        this.#value(item);
      }
      this.#close(CLOSE_ARRAY);
    }
  }

  /** Copies straight from the tape, so that nothing is decoded. */
  #token(tape: Tape, token: number): void {
    const { words, keys } = tape;
    const kind = kindAt(words, token);
    const end = secondWord(words, token);
    if (kind < ARRAY) {
      this.#out.copy(tape.data, tape.bytes.length, startAt(words, token), end);
      return;
    }
    this.#open(kind === OBJECT ? OPEN_OBJECT : OPEN_ARRAY);
    for (let inner = token + 1; inner < end; inner = tokenAfter(words, inner)) {
      this.#next();
      if (kind === OBJECT) {
        const key = secondWord(words, inner++);
        this.#out.append(keys.labels, keys.labelStarts[key], keys.labelStarts[key + 1]);
        this.#out.byte(SPACE);
      }
      this.#token(tape, inner);
    }
    this.#close(kind === OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY);
  }

  /** Most strings are names and hashes, which need no escapes. */
  #string(text: string): void {
    if (/\W/.test(text)) {
      this.#out.text(JSON.stringify(text));
      return;
    }
    this.#out.byte(QUOTE);
    this.#out.text(text);
    this.#out.byte(QUOTE);
  }

  #open(bracket: number): void {
    this.#out.byte(bracket);
    this.#depth++;
    this.#isEmpty = true;
  }

  #next(): void {
    if (!this.#isEmpty) this.#out.byte(COMMA);
    this.#isEmpty = false;
    this.#breakLine(this.#depth);
  }

  #close(bracket: number): void {
    if (!this.#isEmpty) this.#breakLine(this.#depth - 1);
    this.#isEmpty = false;
    this.#depth--;
    this.#out.byte(bracket);
  }

  #breakLine(indent: number): void {
    if (this.#depth > this.#levels) return;
    this.#out.byte(NEWLINE);
    for (let column = 0; column < indent; column++) this.#out.byte(SPACE);
  }
}
