// Just enough of the WebAssembly binary format to write one function that works on four 32-bit lanes.
// Code is put together from expressions, so the module needs no compiler and ships as readable source.

export type Code = readonly number[];

const [I32, V128] = [0x7f, 0x7b];

function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

export function sequence(...parts: Code[]): Code {
  return ([] as number[]).concat(...parts);
}

const vector = (opcode: number, ...immediates: number[]): Code => [0xfd, ...unsigned(opcode), ...immediates];
const folded =
  (operation: Code) =>
  (first: Code, ...others: Code[]): Code =>
    sequence(first, ...others.map((other) => sequence(other, operation)));

export const get = (local: number): Code => [0x20, local];
export const set = (local: number, value: Code): Code => sequence(value, [0x21, local]);
export const integer = (value: number): Code => [0x41, ...signed(value)];
export const increase = (local: number, by: number): Code =>
  set(local, sequence(get(local), integer(by), [0x6a]));

/** Runs `body` as many times as the local says, which is at least once. */
export const repeat = (times: number, body: Code): Code =>
  sequence([0x03, 0x40], body, increase(times, -1), get(times), [0x0d, 0, 0x0b]);

export const add = folded(vector(0xae));
export const or = folded(vector(0x50));
export const xor = folded(vector(0x51));
export const shiftLeft = (value: Code, bits: number): Code => sequence(value, integer(bits), vector(0xab));
export const shiftRight = (value: Code, bits: number): Code => sequence(value, integer(bits), vector(0xad));
export const choose = (mask: Code, ones: Code, zeros: Code): Code =>
  sequence(ones, zeros, mask, vector(0x52));

export const load = (address: number): Code => sequence(integer(0), vector(0x00, 0, ...unsigned(address)));
export const store = (address: number, value: Code): Code =>
  sequence(integer(0), value, vector(0x0b, 0, ...unsigned(address)));
export const loadAt = (pointer: number, offset: number): Code =>
  sequence(get(pointer), vector(0x00, 0, ...unsigned(offset)));

/** Sixteen bytes, picked by index from the thirty-two of both values. */
export const shuffle = (first: Code, second: Code, bytes: readonly number[]): Code =>
  sequence(first, second, vector(0x0d, ...bytes));

/** A module that exports `run`, with integer parameters and vector locals after them, and its `memory`. */
export function moduleOf(
  parameters: number,
  locals: number,
  pages: number,
  body: Code,
): Uint8Array<ArrayBuffer> {
  const sized = (content: Code): Code => sequence(unsigned(content.length), content);
  const named = (name: string): Code => sized([...name].map((letter) => letter.charCodeAt(0)));
  return Uint8Array.from(
    sequence(
      [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      [1, ...sized([1, 0x60, ...sized(new Array(parameters).fill(I32)), 0])],
      [3, ...sized([1, 0])],
      [5, ...sized([1, 0, pages])],
      [7, ...sized(sequence([2], named("run"), [0, 0], named("memory"), [2, 0]))],
      [10],
      sized(sequence([1], sized(sequence([1, locals, V128], body, [0x0b])))),
    ),
  );
}
