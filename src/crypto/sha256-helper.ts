// Hashing on a second core. `file://` has no shared memory, so messages travel in a few buffers that
// are handed over and handed back.
import type { Job, Progress } from "../base/job.ts";

/** Messages laid end to end. */
export interface Parcel {
  buffer: ArrayBuffer;
  ends: number[];
}

/** Gives the buffer back, with the messages' digests. */
export type HashHelper = (parcel: Parcel) => Promise<{ buffer: ArrayBuffer; digests: string[] }>;

const PARCEL_BYTES = 2 * 1024 * 1024;
const PARCELS_IN_FLIGHT = 4;

/** Buffers that came back. Fresh memory is slow to touch. */
const spare: ArrayBuffer[] = [];

export function messagesIn({ buffer, ends }: Parcel): Uint8Array[] {
  return ends.map((end, index) => {
    const start = index === 0 ? 0 : (ends[index - 1] as number);
    return new Uint8Array(buffer, start, end - start);
  });
}

/** Writes the next messages while the helper hashes the last. */
export function* hashWithHelper(
  helper: HashHelper,
  { stage, total }: Omit<Progress, "done">,
  bytesAt: (index: number) => Uint8Array,
): Job<string[]> {
  const digests: string[] = new Array(total).fill("");
  const inFlight: Promise<void>[] = [];
  let carried: Uint8Array | undefined;
  for (let next = 0; next < total; ) {
    yield {
      stage,
      done: next,
      total,
      until: inFlight.length < PARCELS_IN_FLIGHT ? undefined : inFlight.shift(),
    };
    const first = next;
    let message = carried ?? bytesAt(next);
    const parcel = new Uint8Array(
      (message.length <= PARCEL_BYTES && spare.pop()) ||
        new ArrayBuffer(Math.max(PARCEL_BYTES, message.length)),
    );
    const ends: number[] = [];
    let used = 0;
    // Short lists go in small parcels, or the helper would begin only when this thread had ended.
    while (used + message.length <= parcel.length && ends.length < total / 8) {
      parcel.set(message, used);
      used += message.length;
      ends.push(used);
      if (++next === total) break;
      message = bytesAt(next);
    }
    // Another task may write over it during the pause.
    carried = next < total ? message.slice() : undefined;
    const returned = helper({ buffer: parcel.buffer, ends }).then(({ buffer, digests: theirs }) => {
      if (theirs.length !== ends.length) throw new Error("The hashing helper lost some of its work.");
      for (const [at, digest] of theirs.entries()) digests[first + at] = digest;
      if (buffer.byteLength === PARCEL_BYTES) spare.push(buffer);
    });
    // A cancelled task never waits for it. One that goes on still meets the failure.
    returned.catch(() => undefined);
    inFlight.push(returned);
  }
  yield { stage, done: total, total, until: Promise.all(inFlight) };
  return digests;
}
