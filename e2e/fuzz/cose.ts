// COSE messages: any bytes are read or refused, and no changed signed byte verifies.
import assert from "node:assert/strict";
import { fixture, textOf } from "../../fixtures/cases.ts";
import { readSign1, verifiesSign1 } from "../../src/crypto/cose.ts";
import { ed25519Jwk } from "../../src/crypto/pem.ts";
import { mutated, pick } from "./mutate.ts";

const task = textOf(fixture("task-evidence/generated/ok-data-part.json"));
const [, keyId] = /"key_id": "(\w{64})"/.exec(task);
const envelope = Buffer.from(/"signature": "(d284\w+)"/.exec(task)[1], "hex");
const receipt = Buffer.from(/"receipt_b64": "([^"]+)"/.exec(task)[1], "base64");
const key = ed25519Jwk(Buffer.from(keyId, "hex"));
const signedPart = ({ protectedBytes, payload, signature }) =>
  [protectedBytes, payload, signature].map((bytes) => Buffer.from(bytes).toString("hex"));

const original = readSign1(new Uint8Array(envelope));
assert(verifiesSign1(original, original.payload, key), "The seed must verify.");

export const cose = {
  share: 200,
  batch: 2000,
  make: (random) => mutated(pick(random, [envelope, receipt, receipt, receipt]), random, false),
  check(bytes) {
    const message = readSign1(bytes);
    if (!message) return "refused";
    if (!message.payload || !verifiesSign1(message, message.payload, key)) return "read";
    assert.deepEqual(signedPart(message), signedPart(original));
    return "verified, with its signed bytes unchanged";
  },
};
