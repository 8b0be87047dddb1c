// Every hash goes through here. noble is the reference, and the fallback wherever the fast path cannot run.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Job } from "../base/job.ts";
import { type HashHelper, hashWithHelper, messagesIn, type Parcel } from "./sha256-helper.ts";
import { createKernel } from "./sha256-kernel.ts";
import { LaneHasher } from "./sha256-lanes.ts";

const BATCH_SIZE = 512;

/** Below this, handing the work over costs more than it saves. */
const WORTH_HELP = 2000;

const SMALL_FILE = 2000;

let fileHasher: ((bytes: Uint8Array) => string) | undefined;
let helper: HashHelper | undefined;
let lanes: LaneHasher | undefined;
let acceleration: Promise<boolean> | undefined;

/** SHA-256 as 64 lower-case hex digits. */
export function sha256Hex(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/**
 * The digest of each item's bytes, in order. The bytes need last only until `bytesOf` is called again,
 * and `bytesOf` must not itself hash a list.
 */
export function* sha256OfEach<T>(
  stage: string,
  items: readonly T[],
  bytesOf: (item: T, index: number) => Uint8Array,
): Job<string[]> {
  const bytesAt = (index: number): Uint8Array => bytesOf(items[index] as T, index);
  if (helper && items.length >= WORTH_HELP)
    return yield* hashWithHelper(helper, { stage, total: items.length }, bytesAt);
  const digests: string[] = [];
  for (let done = 0; done < items.length; done += BATCH_SIZE) {
    yield { stage, done, total: items.length };
    hashBatch(lanes, digests, Math.min(done + BATCH_SIZE, items.length), bytesAt);
  }
  return digests;
}

/** The hasher is left empty even after a throw, because tasks take turns with it. */
function hashBatch(
  hasher: LaneHasher | undefined,
  digests: string[],
  end: number,
  bytesAt: (index: number) => Uint8Array,
): void {
  try {
    for (let index = digests.length; index < end; index++) {
      const bytes = bytesAt(index);
      if (hasher?.add(bytes)) continue;
      hasher?.flush(digests);
      if (!hasher?.add(bytes)) digests.push(sha256Hex(bytes));
    }
  } finally {
    hasher?.flush(digests);
  }
}

/** Switches lists to WebAssembly, if it runs here and agrees with the reference. Says whether it did. */
export function accelerateHashing(): Promise<boolean> {
  acceleration ??= createKernel()
    .then((kernel) => {
      const hasher = new LaneHasher(kernel);
      const probes = [0, 55, 56, 64, 200, 1].map((length) =>
        Uint8Array.from({ length }, (_, at) => length + at * 7),
      );
      const digests: string[] = [];
      hashBatch(hasher, digests, probes.length, (index) => probes[index] as Uint8Array);
      if (probes.every((probe, index) => digests[index] === sha256Hex(probe))) lanes = hasher;
      return lanes !== undefined;
    })
    .catch(() => false);
  return acceleration;
}

/** From now on, long lists go to another thread, which answers with `hashParcel`. */
export function takeHashHelper(offered: HashHelper | undefined): void {
  helper = offered;
}

export function hashParcel(parcel: Parcel): Awaited<ReturnType<HashHelper>> {
  const messages = messagesIn(parcel);
  const digests: string[] = [];
  hashBatch(lanes, digests, messages.length, (index) => messages[index] as Uint8Array);
  return { buffer: parcel.buffer, digests };
}

/** For a platform that can hash a file where it lies. WebCrypto copies it first. */
export function takeFileHasher(offered: typeof fileHasher): void {
  fileHasher = offered;
}

/** For whole files, where WebCrypto is fastest. */
export async function sha256OfFile(bytes: Uint8Array): Promise<string> {
  if (fileHasher) return fileHasher(bytes);
  const subtle = globalThis.crypto?.subtle;
  if (!subtle || bytes.length < SMALL_FILE || !(bytes.buffer instanceof ArrayBuffer)) return sha256Hex(bytes);
  return bytesToHex(new Uint8Array(await subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)));
}
