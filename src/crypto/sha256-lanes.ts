// Many SHA-256 digests, four at a time. A lane takes the next message as soon as it has finished one.
import { fromUtf8 } from "../base/text.ts";
import { CONSTANTS_AT, type Kernel, LANES, MESSAGES_AT } from "./sha256-kernel.ts";

const BLOCK = 64;
const DIGEST_DIGITS = 64;

const PRIMES: readonly number[] = Array.from({ length: 310 }, (_, index) => index + 2).filter(
  (number, _, all) => all.every((divisor) => divisor >= number || number % divisor !== 0),
);

/** The first 32 bits of the fractional part, as FIPS 180-4 defines its constants. */
const fractionBits = (root: number): number => ((root % 1) * 2 ** 32) | 0;

const INITIAL_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));

/** Each byte's two hex digits, as one little-endian pair. */
const HEX_PAIRS = Uint16Array.from({ length: 256 }, (_, byte) => {
  const digits = byte.toString(16).padStart(2, "0");
  return digits.charCodeAt(0) | (digits.charCodeAt(1) << 8);
});

export class LaneHasher {
  readonly #kernel: Kernel;
  readonly #bytes: Uint8Array;
  readonly #words: Int32Array;
  readonly #hex: Uint16Array;
  /** The address of each waiting message, followed by the first free address. */
  #bounds: number[] = [MESSAGES_AT];

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#bytes = new Uint8Array(kernel.memory.buffer);
    this.#words = new Int32Array(kernel.memory.buffer);
    this.#hex = new Uint16Array((this.#bytes.length / BLOCK) * (DIGEST_DIGITS / 2));
    for (const [round, prime] of PRIMES.entries()) {
      const at = CONSTANTS_AT / 4 + round * LANES.length;
      this.#words.fill(fractionBits(Math.cbrt(prime)), at, at + LANES.length);
    }
  }

  /** Copies a message in and pads it. False if it does not fit in the memory that is left. */
  add(message: Uint8Array): boolean {
    const bytes = this.#bytes;
    const start = this.#bounds[this.#bounds.length - 1] as number;
    const end = start + Math.ceil((message.length + 9) / BLOCK) * BLOCK;
    if (end > bytes.length) return false;
    bytes.set(message, start);
    let at = start + message.length;
    bytes[at++] = 0x80;
    while (at < end - 4) bytes[at++] = 0;
    for (let shift = 24; shift >= 0; shift -= 8) bytes[at++] = (message.length * 8) >>> shift;
    this.#bounds.push(end);
    return true;
  }

  /** Appends the digests of the waiting messages, in order. */
  flush(digests: string[]): void {
    const bounds = this.#bounds;
    const count = bounds.length - 1;
    this.#bounds = [MESSAGES_AT];
    const [held, at] = [
      [-1, -1, -1, -1],
      [0, 0, 0, 0],
    ];
    for (let next = 0, finished = 0; finished < count; ) {
      let blocks = this.#bytes.length;
      for (let lane = 0; lane < LANES.length; lane++) {
        if (held[lane] === -1 && next < count) {
          at[lane] = bounds[next] as number;
          held[lane] = next++;
          for (let word = 0; word < 8; word++) this.#words[word * 4 + lane] = INITIAL_STATE[word] as number;
        }
        // A lane with nothing left to do hashes the first bytes of memory, and is ignored.
        if (held[lane] === -1) at[lane] = 0;
        else
          blocks = Math.min(
            blocks,
            ((bounds[(held[lane] as number) + 1] as number) - (at[lane] as number)) / BLOCK,
          );
      }
      this.#kernel.run(at[0] as number, at[1] as number, at[2] as number, at[3] as number, blocks);
      for (let lane = 0; lane < LANES.length; lane++) {
        const message = held[lane] as number;
        at[lane] = (at[lane] as number) + blocks * BLOCK;
        if (message === -1 || at[lane] !== bounds[message + 1]) continue;
        this.#spell(lane, message);
        held[lane] = -1;
        finished++;
      }
    }
    // Decoding all digests at once and slicing the text is much faster than making a string for each.
    const text = fromUtf8(new Uint8Array(this.#hex.buffer, 0, count * DIGEST_DIGITS));
    for (let start = 0; start < text.length; start += DIGEST_DIGITS)
      digests.push(text.slice(start, start + DIGEST_DIGITS));
  }

  #spell(lane: number, message: number): void {
    const hex = this.#hex;
    for (let word = 0, at = (message * DIGEST_DIGITS) / 2; word < 8; word++) {
      const value = this.#words[word * 4 + lane] as number;
      for (let shift = 24; shift >= 0; shift -= 8) hex[at++] = HEX_PAIRS[(value >>> shift) & 0xff] as number;
    }
  }
}
