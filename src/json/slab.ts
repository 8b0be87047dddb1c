// A capture holds tens of thousands of tiny documents, and allocating a buffer for each would take most
// of the reading time. So small buffers are cut from a shared block.
import { toUtf8 } from "../base/text.ts";

const BLOCK_BYTES = 256 * 1024;
const SMALL = 16 * 1024;

const encoder = new TextEncoder();
let block = new ArrayBuffer(BLOCK_BYTES);
let used = 0;

/** Makes sure that the block has room for `bytes`, and returns the offset, aligned to four bytes. */
function makeRoom(bytes: number): number {
  used = (used + 3) & ~3;
  if (used + bytes > BLOCK_BYTES) {
    block = new ArrayBuffer(BLOCK_BYTES);
    used = 0;
  }
  return used;
}

export function allocateWords(count: number): Int32Array {
  if (count * 4 > SMALL) return new Int32Array(count);
  const offset = makeRoom(count * 4);
  used += count * 4;
  return new Int32Array(block, offset, count);
}

export function encodeDocument(text: string): Uint8Array {
  if (text.length * 3 > SMALL) return toUtf8(text);
  const offset = makeRoom(text.length * 3);
  used += encoder.encodeInto(text, new Uint8Array(block, offset, text.length * 3)).written;
  return new Uint8Array(block, offset, used - offset);
}
