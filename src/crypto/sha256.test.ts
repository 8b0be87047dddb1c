import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { accelerateHashing, referenceSha256, sha256Hex, sha256OfFile } from "./sha256.ts";

test("the reference, the fast path and the whole-file path all agree with Node's", async () => {
  await accelerateHashing();
  for (const bytes of [
    ...fc.sample(fc.uint8Array({ maxLength: 300, size: "max" }), 300),
    new Uint8Array(100_000).fill(7).subarray(3),
  ]) {
    const expected = createHash("sha256").update(bytes).digest("hex");
    expect([referenceSha256(bytes), sha256Hex(bytes), await sha256OfFile(bytes)]).toEqual([
      expected,
      expected,
      expected,
    ]);
  }
});
