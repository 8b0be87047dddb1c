import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { finish, Runner } from "../base/job.ts";
import { sortedDigests } from "./digest.ts";
import { canHashInWebAssembly, sha256Hex, sha256OfEach, sha256OfFile, sha256OfTexts } from "./sha256.ts";

const nodes = (bytes) => createHash("sha256").update(bytes).digest("hex");
const ofLength = (length) => Uint8Array.from({ length }, (_, at) => (at * 31 + length) % 251);

/** Every length across five blocks, then messages larger than the lanes' memory. */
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

test("the reference and the whole-file path agree with Node's", async () => {
  for (const bytes of [...MESSAGES.slice(0, 331), ofLength(9000).subarray(3)])
    expect([sha256Hex(bytes), await sha256OfFile(bytes)]).toEqual([nodes(bytes), nodes(bytes)]);
});

test("a list gives the same digests where WebAssembly is blocked", async () => {
  // The query gives a second copy of the module, which has not looked for WebAssembly yet.
  const blocked = await import("./sha256.ts?blocked");
  vi.stubGlobal("WebAssembly", undefined);
  const hasWebAssembly = blocked.canHashInWebAssembly();
  vi.unstubAllGlobals();
  expect(hasWebAssembly).toBe(false);
  expect(finish(blocked.sha256OfEach("", MESSAGES, (bytes) => bytes))).toEqual(MESSAGES.map(nodes));
});

test("a list hashed in WebAssembly agrees with Node's", () => {
  expect(canHashInWebAssembly()).toBe(true);
  expect(finish(hashAll(MESSAGES))).toEqual(MESSAGES.map(nodes));
});

test.each(["plain", "é", "\u{1f9ea}", ""])(
  "texts are hashed as UTF-8, also where one of them is %j",
  (odd) => {
    const texts = Array.from({ length: 1100 }, (_, index) => (index === 600 ? odd : "x".repeat(index % 300)));
    expect(finish(sha256OfTexts("", texts, (_, index) => texts[index]))).toEqual(texts.map(nodes));
    expect(sha256Hex(odd)).toBe(nodes(odd));
  },
);

test("a list that throws half way leaves nothing behind for the next", () => {
  expect(() => finish(sha256OfEach("", [ofLength(1), undefined], (bytes) => bytes.subarray(0)))).toThrow();
  expect(finish(hashAll([ofLength(2)]))).toEqual([nodes(ofLength(2))]);
});

test("a hasher that is passed in does all the work of its own run, and none of another's", async () => {
  const hasher = vi.fn(nodes);
  const runners = [new Runner({ hasher }), new Runner(), new Runner()];
  for (const digests of await Promise.all(runners.map((runner) => runner.run(hashAll(MESSAGES)))))
    expect(digests).toEqual(MESSAGES.map(nodes));
  expect(await sha256OfFile(ofLength(5000), hasher)).toBe(nodes(ofLength(5000)));
  expect(hasher).toHaveBeenCalledTimes(MESSAGES.length + 1);
});

test("digests sort as plain strings do, with shared openings and repeats", () => {
  const digests = MESSAGES.slice(0, 300)
    .map(nodes)
    .flatMap((digest) => [digest, `000000${digest.slice(6)}`, digest]);
  expect(sortedDigests(digests)).toEqual(digests.toSorted());
});
