import { ed25519 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import { encode } from "cborg";
import { expect, test } from "vitest";
import { readSign1, signedBytes, verifiesSign1 } from "./cose.ts";
import { ed25519Jwk } from "./pem.ts";

const secret = new Uint8Array(32).fill(7);
const payload = Uint8Array.of(1, 2, 3);
const tagged = (parts) => Uint8Array.of(0xd2, ...encode(parts));
const point = Buffer.from(p256.getPublicKey(secret, false));
const ecKey = {
  kty: "EC",
  crv: "P-256",
  x: point.toString("base64url", 1, 33),
  y: point.toString("base64url", 33),
};
const edKey = ed25519Jwk(ed25519.getPublicKey(secret));

function signed(headerHex, curve) {
  const header = new Uint8Array(Buffer.from(headerHex, "hex"));
  return readSign1(tagged([header, new Map(), payload, curve.sign(signedBytes(header, payload), secret)]));
}

test("EdDSA covers the header as it was received, and the payload", () => {
  const message = signed("a219018b010127", ed25519);
  expect(verifiesSign1(message, payload, edKey)).toBe(true);
  expect(verifiesSign1(message, Uint8Array.of(1), edKey)).toBe(false);
  expect(verifiesSign1({ ...message, protectedBytes: encode(message.protectedHeader) }, payload, edKey)).toBe(
    false,
  );
});

test("ES256 takes a high s as well as a low one", () => {
  const message = signed("a10126", p256);
  const { r, s } = p256.Signature.fromBytes(message.signature);
  const high = new p256.Signature(r, p256.Point.Fn.ORDER - s).toBytes();
  expect(
    [message.signature, high].map((signature) => verifiesSign1({ ...message, signature }, payload, ecKey)),
  ).toEqual([true, true]);
});

test("a key of the wrong type or use, off its curve, or a signature out of range is false and no error", () => {
  const [ed, ec] = [signed("a10127", ed25519), signed("a10126", p256)];
  const attempts = [
    [ed, ecKey],
    [ec, edKey],
    [signed("a10126", ed25519), edKey],
    [ed, { ...edKey, use: "enc" }],
    [ec, { ...ecKey, y: ecKey.x }],
    [ec, { ...ecKey, y: undefined }],
    [{ ...ec, signature: new Uint8Array(64) }, ecKey],
    [{ ...ec, signature: new Uint8Array(64).fill(255) }, ecKey],
    [{ ...ed, signature: new Uint8Array(64).fill(255) }, ed25519Jwk(new Uint8Array(32).fill(255))],
  ];
  expect(attempts.filter(([message, key]) => verifiesSign1(message, payload, key))).toEqual([]);
});

test("only a tagged array of the four parts is read", () => {
  const parts = [encode(new Map([[1, -8]])), new Map(), null, new Uint8Array(64)];
  expect(readSign1(tagged(parts)).payload).toBeNull();
  const others = [
    encode(parts),
    tagged(parts.slice(1)),
    tagged(parts.with(0, encode([]))),
    ...parts.map((_, at) => tagged(parts.with(at, "x"))),
  ];
  expect(others.filter(readSign1)).toEqual([]);
});
