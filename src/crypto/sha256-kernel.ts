// The SHA-256 compression function (FIPS 180-4, section 6.2.2), on four messages at once.
import {
  add,
  type Code,
  choose,
  get,
  increase,
  load,
  loadAt,
  moduleOf,
  or,
  repeat,
  sequence,
  set,
  shiftLeft,
  shiftRight,
  shuffle,
  store,
  xor,
} from "./wasm.ts";

export const LANES: readonly number[] = [0, 1, 2, 3];

/** Memory holds the eight words of state and then the round constants, each once for every lane. */
export const CONSTANTS_AT = 8 * 16;
export const MESSAGES_AT = 2048;
const PAGES = 4;

export interface Kernel {
  memory: WebAssembly.Memory;
  /** Hashes `blocks` blocks in each of the four lanes, starting at that lane's address. */
  run: (first: number, second: number, third: number, fourth: number, blocks: number) => void;
}

/** Indexes of the WebAssembly function's local variables. The four lane addresses come before these. */
const [BLOCKS, WORKING, SCHEDULE, SPARE] = [4, 5, 13, 29];

const rotate = (value: Code, bits: number): Code => or(shiftRight(value, bits), shiftLeft(value, 32 - bits));
const bigSigma = (value: Code, ...bits: [number, number, number]): Code =>
  xor(rotate(value, bits[0]), rotate(value, bits[1]), rotate(value, bits[2]));
const smallSigma = (value: Code, first: number, second: number, shift: number): Code =>
  xor(rotate(value, first), rotate(value, second), shiftRight(value, shift));

/** Words `from` to `from + 3` of every lane's block, turned so that each local holds one word of all lanes. */
function loadWords(from: number): Code {
  const picking = (...words: number[]): number[] =>
    words.flatMap((word) => [0, 1, 2, 3].map((byte) => word * 4 + byte));
  const bigEndian = (...words: number[]): number[] => picking(...words).map((byte) => byte ^ 3);
  const pair = (lane: number, half: number): Code =>
    shuffle(
      loadAt(lane, from * 4),
      loadAt(lane + 1, from * 4),
      bigEndian(half, half + 4, half + 1, half + 5),
    );
  return sequence(
    ...[0, 2].flatMap((half) => [
      set(SPARE, pair(0, half)),
      set(SPARE + 1, pair(2, half)),
      set(SCHEDULE + from + half, shuffle(get(SPARE), get(SPARE + 1), picking(0, 1, 4, 5))),
      set(SCHEDULE + from + half + 1, shuffle(get(SPARE), get(SPARE + 1), picking(2, 3, 6, 7))),
    ]),
  );
}

/**
 * One round. The standard shifts the variables a to h each round; here their names rotate and the values
 * stay put.
 */
function round(t: number): Code {
  const local = (letter: string): number => WORKING + (("abcdefgh".indexOf(letter) - t) & 7);
  const [a, b, c, d, e, f, g, h] = [..."abcdefgh"].map((letter) => get(local(letter))) as [
    Code,
    Code,
    Code,
    Code,
    Code,
    Code,
    Code,
    Code,
  ];
  const w = (back: number): Code => get(SCHEDULE + ((t - back) & 15));
  return sequence(
    t < 16
      ? []
      : set(SCHEDULE + (t & 15), add(w(16), smallSigma(w(15), 7, 18, 3), w(7), smallSigma(w(2), 17, 19, 10))),
    set(SPARE, add(h, load(CONSTANTS_AT + t * 16), w(0), choose(e, f, g), bigSigma(e, 6, 11, 25))),
    set(local("d"), add(d, get(SPARE))),
    set(local("h"), add(get(SPARE), choose(xor(a, b), c, b), bigSigma(a, 2, 13, 22))),
  );
}

const times = (count: number, code: (index: number) => Code): Code =>
  sequence(...Array.from({ length: count }, (_, index) => code(index)));

/** Throws where WebAssembly or its vector instructions are missing or blocked. */
export function createKernel(): Kernel {
  const block = sequence(
    times(8, (word) => set(WORKING + word, load(word * 16))),
    times(4, (quarter) => loadWords(quarter * 4)),
    times(64, round),
    times(8, (word) => store(word * 16, add(load(word * 16), get(WORKING + word)))),
    times(LANES.length, (lane) => increase(lane, 64)),
  );
  const compiled = new WebAssembly.Module(moduleOf(5, 26, PAGES, repeat(BLOCKS, block)));
  return new WebAssembly.Instance(compiled).exports as unknown as Kernel;
}
