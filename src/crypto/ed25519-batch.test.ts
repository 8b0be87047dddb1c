import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils.js";
import { afterEach, expect, test, vi } from "vitest";
import { Runner } from "../base/job.ts";
import { verifyAllEd25519 } from "./ed25519-batch.ts";

const secret = new Uint8Array(32).fill(7);
const data = new TextEncoder().encode("message");
const honest = { key: ed25519.getPublicKey(secret), signature: ed25519.sign(data, secret), data };
const identity = ed25519.Point.ZERO.toBytes();
const largeS = numberToBytesLE(bytesToNumberLE(honest.signature.subarray(32)) + ed25519.Point.Fn.ORDER, 32);
/** A key under which this signature fits any message, and a second spelling of an honest signature. */
const edgeCases = [
  {
    key: identity,
    signature: Uint8Array.of(...ed25519.Point.BASE.toBytes(), ...numberToBytesLE(1n, 32)),
    data,
  },
  { ...honest, signature: Uint8Array.of(...honest.signature.subarray(0, 32), ...largeS) },
];

const verifyAll = (items) => verifyAllEd25519(items, (item) => item, new Runner());

afterEach(() => vi.restoreAllMocks());

test("gives each item its own answer", async () => {
  const items = Array.from(
    { length: 150 },
    (_, index) => [honest, { ...honest, data: data.subarray(1) }, undefined][index % 3],
  );
  expect(await verifyAll(items)).toEqual(items.map((item) => item === honest));
});

test("a lax platform cannot let an edge case through", async () => {
  vi.spyOn(crypto.subtle, "verify").mockResolvedValue(true);
  // The forgery shows that the platform is asked at all, and that its "valid" is believed.
  const forged = { ...honest, data: data.subarray(1) };
  expect(await verifyAll([forged, ...edgeCases])).toEqual([true, false, false]);
});

test("a platform without Ed25519 gives the same answers", async () => {
  const importKey = vi.spyOn(crypto.subtle, "importKey").mockRejectedValue(new Error("unsupported"));
  expect(await verifyAll([honest, ...edgeCases])).toEqual([true, false, false]);
  expect(importKey).toHaveBeenCalled();
});
