import { createHash } from "node:crypto";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { finish, Runner } from "../base/job.ts";
import { sortedDigests } from "./digest.ts";
import {
  accelerateHashing,
  hashParcel,
  sha256Hex,
  sha256OfEach,
  sha256OfFile,
  takeHashHelper,
} from "./sha256.ts";

const nodes = (bytes) => createHash("sha256").update(bytes).digest("hex");
const ofLength = (length) => Uint8Array.from({ length }, (_, at) => (at * 31 + length) % 251);

/** Every length across five blocks, then messages larger than the lanes' memory and than a parcel. */
const MESSAGES = [
  ...Array.from({ length: 330 }, (_, length) => ofLength(length)),
  ...[100_000, 260_087, 260_088, 3_000_000].map(ofLength),
  ...fc.sample(fc.uint8Array({ maxLength: 3000, size: "max" }), 2000),
];

/** Through one buffer, as the callers do. */
function hashAll(messages) {
  const scratch = new Uint8Array(3_000_000);
  return sha256OfEach("", messages, (message) => {
    scratch.set(message);
    return scratch.subarray(0, message.length);
  });
}

afterEach(() => takeHashHelper(undefined));

test("the reference and the whole-file path agree with Node's", async () => {
  for (const bytes of [...MESSAGES.slice(0, 331), ofLength(5000).subarray(3)])
    expect([sha256Hex(bytes), await sha256OfFile(bytes)]).toEqual([nodes(bytes), nodes(bytes)]);
});

test("a list gives the same digests before and after WebAssembly takes over", async () => {
  expect(finish(hashAll(MESSAGES))).toEqual(MESSAGES.map(nodes));
  expect(await accelerateHashing()).toBe(true);
  expect(finish(hashAll(MESSAGES))).toEqual(MESSAGES.map(nodes));
});

test("a list that throws half way leaves nothing behind for the next", async () => {
  await accelerateHashing();
  expect(() => finish(sha256OfEach("", [ofLength(1), undefined], (bytes) => bytes.subarray(0)))).toThrow();
  expect(finish(hashAll([ofLength(2)]))).toEqual([nodes(ofLength(2))]);
});

test("a helper's digests land in order, however late they come and however many lists share it", async () => {
  let parcels = 0;
  takeHashHelper(async (parcel) => {
    const moved = structuredClone(parcel, { transfer: [parcel.buffer] });
    await new Promise((resume) => setTimeout(resume, (parcels++ * 7) % 20));
    return hashParcel(moved);
  });
  const lists = [MESSAGES, MESSAGES.toReversed()];
  expect(await Promise.all(lists.map((list) => new Runner().run(hashAll(list))))).toEqual(
    lists.map((list) => list.map(nodes)),
  );
  expect(parcels).toBeGreaterThan(10);
});

test("a helper that loses work is a fault, and never a digest", async () => {
  takeHashHelper(async ({ buffer }) => ({ buffer, digests: [] }));
  await expect(new Runner().run(hashAll(MESSAGES))).rejects.toThrow("lost some of its work");
});

test("digests sort as plain strings do, with shared openings and repeats", () => {
  const digests = MESSAGES.slice(0, 300)
    .map(nodes)
    .flatMap((digest) => [digest, `000000${digest.slice(6)}`, digest]);
  expect(sortedDigests(digests)).toEqual(digests.toSorted());
});
