import { compareCodePoints, fromUtf8 } from "../base/text.ts";

/**
 * Numbers the distinct keys of one document, so that finding a member, spotting a repeated key and
 * sorting an object all compare integers, and a key that recurs is not decoded again.
 */
export class KeyTable {
  readonly #names: string[] = [];
  readonly #numbers = new Map<string, number>();
  /** Offset, length and number of recently seen spellings. A clash costs one decode, no more. */
  readonly #recent: number[];
  #ranks: Int32Array | undefined;

  /** Sized to the document, because a capture holds tens of thousands of tiny ones. */
  constructor(documentBytes: number) {
    this.#recent = new Array(documentBytes < 16_384 ? 3 * 16 : 3 * 512).fill(0);
  }

  /** The number of the key spelled, quotes included, by `bytes[start..end]`. */
  intern(bytes: Uint8Array, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
    const recent = this.#recent;
    const slot = ((hash >>> 16) % (recent.length / 3)) * 3;
    const length = end - start;
    if (recent[slot + 1] === length && sameBytes(bytes, recent[slot] as number, start, length)) {
      return recent[slot + 2] as number;
    }
    const number = this.#add(
      plainAscii(bytes, start + 1, end - 1) ?? JSON.parse(fromUtf8(bytes.subarray(start, end))),
    );
    recent[slot] = start;
    recent[slot + 1] = length;
    recent[slot + 2] = number;
    return number;
  }

  numberOf(name: string): number | undefined {
    return this.#numbers.get(name);
  }

  nameOf(number: number): string {
    return this.#names[number] as string;
  }

  /** Each key's position in code point order, by its number. */
  get ranks(): Int32Array {
    if (!this.#ranks) {
      const ranks = new Int32Array(this.#names.length);
      for (const [rank, name] of [...this.#names].sort(compareCodePoints).entries()) {
        ranks[this.#numbers.get(name) as number] = rank;
      }
      this.#ranks = ranks;
    }
    return this.#ranks;
  }

  #add(name: string): number {
    let number = this.#numbers.get(name);
    if (number === undefined) {
      number = this.#names.push(name) - 1;
      this.#numbers.set(name, number);
    }
    return number;
  }
}

function sameBytes(bytes: Uint8Array, first: number, second: number, length: number): boolean {
  for (let offset = 0; offset < length; offset++) {
    if (bytes[first + offset] !== bytes[second + offset]) return false;
  }
  return true;
}

/** For a short run without escapes, this is much quicker than calling a decoder. */
export function plainAscii(bytes: Uint8Array, start: number, end: number): string | undefined {
  if (end - start > 80) return undefined;
  const codes: number[] = new Array(end - start);
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte >= 0x80 || byte === 0x5c) return undefined;
    codes[at - start] = byte;
  }
  return String.fromCharCode(...codes);
}
