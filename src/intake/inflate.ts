// Decompression that is bounded and checked. fflate itself verifies no checksum, and a file damaged
// on the way must be an input error, never evidence that looks altered.
import CRC32 from "crc-32";
import { Gunzip, Inflate } from "fflate";
import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";

/** Deflate expands at most about 1,000 times, so one step cannot overshoot a limit by much. */
const STEP_BYTES = 32 * 1024;

/** Unsigned, as archives store it. */
export function crc32(bytes: Uint8Array): number {
  return CRC32.buf(bytes) >>> 0;
}

export function damaged(detail: string): InputError {
  return new InputError(`The archive is damaged or cut off: ${detail}. Ask for it again.`);
}

/** Inflates to at most `size` bytes, the size that the archive states. */
export function* inflateExactly(packed: Uint8Array, size: number): Job<Uint8Array> {
  const content = new Uint8Array(size);
  let written = 0;
  const stream = new Inflate((chunk) => {
    if (written + chunk.length > size) throw damaged("it unpacks to more than its stated size");
    content.set(chunk, written);
    written += chunk.length;
  });
  yield* feed(stream, packed);
  return content.subarray(0, written);
}

/** `count` is called with the running total of unpacked bytes, and throws to enforce a limit. */
export function* gunzip(packed: Uint8Array, count: (total: number) => void): Job<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  const stream = new Gunzip((chunk) => {
    total += chunk.length;
    count(total);
    chunks.push(chunk);
  });
  yield* feed(stream, packed);
  const content = new Uint8Array(total);
  let written = 0;
  for (const chunk of chunks) {
    content.set(chunk, written);
    written += chunk.length;
  }
  // The trailer describes the last member, which is the only one in all but concatenated files.
  const trailer =
    packed.length >= 18 ? new DataView(packed.buffer, packed.byteOffset + packed.length - 8, 8) : undefined;
  const lastSize = trailer?.getUint32(4, true) ?? Infinity;
  if (lastSize > total || crc32(content.subarray(total - lastSize)) !== trailer?.getUint32(0, true))
    throw damaged("its checksum is wrong");
  return content;
}

function* feed(stream: Inflate | Gunzip, packed: Uint8Array): Job<void> {
  for (let done = 0; done < packed.length; done += STEP_BYTES) {
    yield { stage: "Unpacking", done, total: packed.length };
    try {
      stream.push(packed.subarray(done, done + STEP_BYTES), done + STEP_BYTES >= packed.length);
    } catch (error) {
      throw error instanceof InputError ? error : damaged("its compressed data does not unpack");
    }
  }
}
