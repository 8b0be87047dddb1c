// All SHA-256 hashing. noble is the reference. Lists and whole files take a faster way where there is
// one: the hasher that the caller passes in, or else WebAssembly for lists and WebCrypto for files.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { lazy } from "../base/collections.ts";
import { finish, type Hasher, type Job } from "../base/job.ts";
import { eachToUtf8, toUtf8 } from "../base/text.ts";
import { createKernel } from "./sha256-kernel.ts";
import { LaneHasher } from "./sha256-lanes.ts";

const BATCH_SIZE = 512;

/** Below this, a call to WebCrypto costs more than it saves. */
const SMALL_FILE_BYTES = 8000;

/** SHA-256 as 64 lower-case hex digits. A text is hashed as UTF-8. */
export function sha256Hex(content: Uint8Array | string): string {
  return bytesToHex(sha256(typeof content === "string" ? toUtf8(content) : content));
}

/** The digest of each item's bytes, in order. `bytesOf` may reuse one buffer, but must not itself hash a list. */
export function* sha256OfEach<T>(
  stage: string,
  items: readonly T[],
  bytesOf: (item: T, index: number) => Uint8Array,
): Job<string[]> {
  const bytesAt = (index: number): Uint8Array => bytesOf(items[index] as T, index);
  const digests: string[] = [];
  for (let done = 0; done < items.length; done += BATCH_SIZE) {
    const hasher = yield { stage, done, total: items.length };
    const end = Math.min(done + BATCH_SIZE, items.length);
    const lanes = hasher ? undefined : checkedLanes();
    if (lanes) hashInLanes(lanes, digests, end, bytesAt);
    else for (let index = done; index < end; index++) digests.push((hasher ?? sha256Hex)(bytesAt(index)));
  }
  return digests;
}

/** The same for short texts. They are encoded a batch at a time, because each call to the encoder takes as long as a hash. */
export function sha256OfTexts<T>(
  stage: string,
  items: readonly T[],
  textOf: (item: T, index: number) => string,
): Job<string[]> {
  let encoded: Uint8Array[] = [];
  return sha256OfEach(stage, items, (_, index) => {
    if (index % BATCH_SIZE === 0)
      encoded = eachToUtf8(
        items.slice(index, index + BATCH_SIZE).map((item, at) => textOf(item, index + at)),
      );
    return encoded[index % BATCH_SIZE] as Uint8Array;
  });
}

export async function sha256OfFile(bytes: Uint8Array, hasher?: Hasher): Promise<string> {
  const isWorthACall = !hasher && bytes.length >= SMALL_FILE_BYTES && bytes.buffer instanceof ArrayBuffer;
  const subtle = isWorthACall && globalThis.crypto?.subtle;
  if (!subtle) return hasher?.(bytes) ?? (finish(sha256OfEach("", [bytes], () => bytes))[0] as string);
  return bytesToHex(new Uint8Array(await subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)));
}

export function canHashInWebAssembly(): boolean {
  return checkedLanes() !== undefined;
}

/** The WebAssembly hasher, if it runs here and agrees with the reference on some test messages. */
const checkedLanes = lazy((): LaneHasher | undefined => {
  const probes = [0, 55, 56, 64, 200, 1].map((length) =>
    Uint8Array.from({ length }, (_, at) => length + at * 7),
  );
  try {
    const lanes = new LaneHasher(createKernel());
    const digests: string[] = [];
    hashInLanes(lanes, digests, probes.length, (index) => probes[index] as Uint8Array);
    return probes.every((probe, index) => digests[index] === sha256Hex(probe)) ? lanes : undefined;
  } catch {
    return undefined;
  }
});

/** Extends `digests` to `end` entries. Jobs share the lanes, so they are emptied even after a throw. */
function hashInLanes(
  lanes: LaneHasher,
  digests: string[],
  end: number,
  bytesAt: (index: number) => Uint8Array,
): void {
  try {
    for (let index = digests.length; index < end; index++) {
      const bytes = bytesAt(index);
      if (lanes.add(bytes)) continue;
      lanes.flush(digests);
      const fitsAlone = lanes.add(bytes);
      if (!fitsAlone) digests.push(sha256Hex(bytes));
    }
  } finally {
    lanes.flush(digests);
  }
}
