import { compareCodePoints, fromUtf8 } from "../base/text.ts";

const RECENT_SLOTS = 1024;
const SMALL_DOCUMENT = 64 * 1024;
const MOST_SHARED_KEYS = 512;

/**
 * Numbers distinct keys, so that finding a member, spotting a repeated key and sorting an object
 * all compare integers, and a key that recurs is not decoded again.
 */
export class KeyTable {
  static #shared = new KeyTable();

  readonly #names: string[] = [];
  readonly #numbers = new Map<string, number>();
  /** Recently seen spellings, by their hash. A clash costs one decode, no more. */
  readonly #recent: ({ spelling: Uint8Array; number: number } | undefined)[] = new Array(RECENT_SLOTS);
  /** By key number, the object in which that key was last met. */
  readonly #metIn: number[] = [];
  #objects = 0;
  #ranks = new Int32Array();

  /** Small documents share a table, because a capture holds tens of thousands with the same few keys. */
  static forDocument(size: number): KeyTable {
    if (size > SMALL_DOCUMENT) return new KeyTable();
    if (KeyTable.#shared.#names.length > MOST_SHARED_KEYS) KeyTable.#shared = new KeyTable();
    return KeyTable.#shared;
  }

  /** The number of the key spelled, quotes included, by `bytes[start..end]`. */
  intern(bytes: Uint8Array, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
    const slot = (hash >>> 16) % RECENT_SLOTS;
    const recent = this.#recent[slot];
    if (recent && isSpelledAt(recent.spelling, bytes, start, end)) return recent.number;
    const spelling = new Uint8Array(bytes.subarray(start, end));
    const number = this.#add(JSON.parse(fromUtf8(spelling)));
    this.#recent[slot] = { spelling, number };
    return number;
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

  #add(name: string): number {
    let number = this.#numbers.get(name);
    if (number === undefined) {
      number = this.#names.push(name) - 1;
      this.#numbers.set(name, number);
      this.#metIn.push(0);
    }
    return number;
  }
}

function isSpelledAt(spelling: Uint8Array, bytes: Uint8Array, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let offset = 0; offset < spelling.length; offset++) {
    if (spelling[offset] !== bytes[start + offset]) return false;
  }
  return true;
}
