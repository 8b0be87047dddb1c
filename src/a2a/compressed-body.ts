// Some proxies store a body as it travelled, still compressed.

import { brotliDecode } from "brotli-lib/decode";
import { Decompress } from "fflate";
import { attempt } from "../base/attempt.ts";
import { LIMITS } from "../base/limits.ts";
import { joinBytes } from "../json/byte-buffer.ts";

const LARGEST_BODY = 64 * 1024 * 1024;
/** Deflate expands at most about 1,000 times, so one step cannot overshoot a limit by much. */
const STEP_BYTES = 4096;

/** One serves one capture, which may unpack to as much as a file may hold. */
export class BodyUnpacker {
  #bytesLeft: number = LIMITS.fileBytes;

  /** Undefined if the bytes are packed in another way, are damaged, or unpack to more than the limit. */
  unpack(packed: Uint8Array, contentEncoding: string): Uint8Array | undefined {
    const isGzip = packed[0] === 0x1f && packed[1] === 0x8b;
    if (isGzip || /^deflate$/i.test(contentEncoding)) return attempt(() => this.#inflate(packed));
    return /^br$/i.test(contentEncoding) ? attempt(() => this.#unbrotli(packed)) : undefined;
  }

  /** Reads gzip, and deflate with or without its zlib header. A stream that was cut off gives what it holds. */
  #inflate(packed: Uint8Array): Uint8Array {
    const chunks: Uint8Array[] = [];
    let total = 0;
    const stream = new Decompress((chunk) => {
      total += chunk.length;
      this.#spend(chunk.length, total);
      chunks.push(chunk);
    });
    for (let at = 0; at < packed.length; at += STEP_BYTES) stream.push(packed.subarray(at, at + STEP_BYTES));
    return joinBytes(chunks);
  }

  /** The library stops early only at a given size, which it pads with zeros. JSON holds no zero byte. */
  #unbrotli(packed: Uint8Array): Uint8Array {
    for (let size = 4096; ; size *= 4) {
      this.#spend(size, size);
      const padded = brotliDecode(packed, size);
      if (padded.at(-1) === 0) return padded.subarray(0, padded.findLastIndex(Boolean) + 1);
    }
  }

  #spend(bytes: number, bodySize: number): void {
    this.#bytesLeft -= bytes;
    if (bodySize > LARGEST_BODY || this.#bytesLeft < 0) throw new RangeError("The body is too large.");
  }
}
