import { InputError } from "../base/input-error.ts";
import { LIMITS } from "../base/limits.ts";
import { compareCodePoints, formatNumber, fromUtf8 } from "../base/text.ts";
import { ByteBuffer, sameBytes } from "./byte-buffer.ts";

const SLOTS = 1024;
const PROBES = 4;
const GUESSES = 1024;
const SMALL_DOCUMENT = 64 * 1024;
const MOST_SHARED_KEYS = 512;

/**
 * Numbers distinct keys, so that finding a member, spotting a repeated key and sorting an object
 * all compare integers, and a key that recurs is not decoded again.
 */
export class KeyTable {
  static #shared = new KeyTable();

  /** All keys in canonical form, each with its colon, and the offsets of the boundaries between them. */
  readonly labels = new ByteBuffer();
  readonly labelStarts: number[] = [0];
  readonly #names: string[] = [];
  readonly #numbers = new Map<string, number>();
  /**
   * A hash table from a key's bytes to its number plus one, with 0 for empty. A key left out is found more
   * slowly.
   */
  readonly #slots = new Int32Array(SLOTS + PROBES);
  /** For each key number, the last object that had this key. It is how a repeated key is detected. */
  readonly #metIn: number[] = [];
  /** By a hash of the two keys before: the number, plus one, of the key that came after them last time. */
  readonly #guesses = new Int32Array(GUESSES);
  #lastKey = 0;
  #lastTwo = 0;
  #objects = 0;
  #ranks = new Int32Array();

  /** Small documents share a table, because a capture holds tens of thousands with the same few keys. */
  static forDocument(size: number): KeyTable {
    if (size > SMALL_DOCUMENT) return new KeyTable();
    if (KeyTable.#shared.#names.length > MOST_SHARED_KEYS) KeyTable.#shared = new KeyTable();
    return KeyTable.#shared;
  }

  /**
   * The number of the key at `start`, if it is the one that came after the same two keys before, and is written as
   * its label is. Otherwise -1. Records of one kind repeat their keys in one order, so most keys need no other reading.
   */
  guess(text: DataView, size: number, start: number): number {
    const number = (this.#guesses[this.#lastTwo] as number) - 1;
    if (number < 0) return -1;
    const length = this.labelLength(number);
    const isRight =
      start + length <= size &&
      sameBytes(text, start, this.labels.data, this.labelStarts[number] as number, length);
    return isRight ? this.#met(number) : -1;
  }

  labelLength(number: number): number {
    return (this.labelStarts[number + 1] as number) - (this.labelStarts[number] as number);
  }

  /** The number of the key whose bytes, quotes included, run from `start` to `end`. */
  intern(text: DataView, start: number, end: number): number {
    const number = this.#lookUp(text, start, end);
    this.#guesses[this.#lastTwo] = number + 1;
    return this.#met(number);
  }

  #met(number: number): number {
    this.#lastTwo = (this.#lastKey * 37 + number) & (GUESSES - 1);
    this.#lastKey = number;
    return number;
  }

  #lookUp(text: DataView, start: number, end: number): number {
    const length = end - start;
    const ends =
      length < 5
        ? text.getUint16(start + 1 - Number(length < 3))
        : text.getInt32(start + 1) ^ (text.getInt32(end - 5) << 3);
    const first = Math.imul(ends + length, 0x9e3779b1) >>> 22;
    const starts = this.labelStarts;
    for (let slot = first; slot < first + PROBES; slot++) {
      const number = (this.#slots[slot] as number) - 1;
      if (number < 0) return this.#learn(text, start, end, slot);
      const label = starts[number] as number;
      if (
        (starts[number + 1] as number) - label === length + 1 &&
        sameBytes(text, start, this.labels.data, label, length)
      )
        return number;
    }
    return this.#learn(text, start, end, undefined);
  }

  /** Begins a check for repeats. `isRepeat` is then asked about each key of that one object. */
  beginObject(): void {
    this.#objects++;
  }

  isRepeat(number: number): boolean {
    const met = this.#metIn[number] === this.#objects;
    this.#metIn[number] = this.#objects;
    return met;
  }

  numberOf(name: string): number | undefined {
    return this.#numbers.get(name);
  }

  nameOf(number: number): string {
    return this.#names[number] as string;
  }

  /** Each key's position in code point order, by its number. */
  get ranks(): Int32Array {
    if (this.#ranks.length < this.#names.length) {
      this.#ranks = new Int32Array(this.#names.length);
      for (const [rank, name] of [...this.#names].sort(compareCodePoints).entries()) {
        this.#ranks[this.#numbers.get(name) as number] = rank;
      }
    }
    return this.#ranks;
  }

  #learn(text: DataView, start: number, end: number, slot: number | undefined): number {
    const name: string = JSON.parse(
      fromUtf8(new Uint8Array(text.buffer, text.byteOffset + start, end - start)),
    );
    let number = this.#numbers.get(name);
    if (number !== undefined) return number;
    if (this.#names.length === LIMITS.distinctNames)
      throw new InputError(
        `The JSON holds more than the limit of ${formatNumber(LIMITS.distinctNames)} different member names.`,
      );
    number = this.#names.push(name) - 1;
    this.#numbers.set(name, number);
    this.#metIn.push(0);
    this.labels.text(`${JSON.stringify(name)}:`);
    this.labelStarts.push(this.labels.length);
    if (slot !== undefined) this.#slots[slot] = number + 1;
    return number;
  }
}
