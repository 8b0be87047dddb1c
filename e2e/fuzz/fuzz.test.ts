import { expect, test } from "vitest";
import { fuzz, TARGETS } from "./targets.ts";

const SEED = Number(process.env.SEED ?? 20260417);

test.each(Object.entries(TARGETS))("a short run of the fuzzer on %s", async (name, { share }) => {
  const { outcomes, finds } = await fuzz(name, SEED, 0, Math.max(100, share * 10));
  expect(finds).toEqual([]);
  // A target whose inputs all end alike is no longer reaching the code behind its reader.
  expect(Object.keys(outcomes).length).toBeGreaterThan(1);
});
