import { describe, expect, test } from "vitest";
import {
  lacksShared,
  nodeOf,
  ownFile,
  SHARED_NOTE,
  sharedFile,
} from "../../../../../fixtures/task-evidence/harness.ts";
import { Log, sha } from "../../../../../fixtures/task-producer.ts";
import { decodeCbor } from "../../../../crypto/cbor.ts";
import { readSign1, verifiesSign1 } from "../../../../crypto/cose.ts";
import { ed25519Jwk, jwkOfPem } from "../../../../crypto/pem.ts";
import { jcs } from "../../../../json/jcs.ts";
import { LocatedJson } from "../located-json.ts";
import { capsuleId } from "./capsule.ts";
import { readCheckpoint } from "./checkpoint.ts";
import { asciiHash, hashedHex, jcsHash } from "./hashing.ts";
import { consistencyFault, followInclusion, inclusionFault } from "./log-proofs.ts";
import { climb, leafPosition, parentHash, peaksOf, rootOf } from "./mmr.ts";
import { isSignedBy, readStamp } from "./receipt.ts";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const shared = (name) => JSON.parse(sharedFile(name));

test.each(JSON.parse(ownFile("generated/canonical-forms.json")).cases)("canonical forms: $name", (vector) => {
  const [ascii, plain] = [asciiHash, jcsHash].map((hash) => hash(nodeOf(vector.value).toPlain()));
  expect([ascii, plain].map(({ bytes }) => Buffer.from(bytes).toString())).toEqual([
    vector.asciiForm,
    vector.jcs,
  ]);
  expect([ascii.digest, plain.digest]).toEqual([vector.A, vector.J]);
});

test("only safe integers are hashed, however they are spelled", () => {
  const hash = (text) => asciiHash(nodeOf(Buffer.from(text)).toPlain())?.digest;
  expect(["[60.0]", "[6e1]", "[60.5]", "[9007199254740992]"].map(hash)).toEqual([
    sha("[60]"),
    sha("[60]"),
    undefined,
    undefined,
  ]);
  expect(hash('{"__proto__":1,"10":2,"9":3}')).toBe(sha('{"10":2,"9":3,"__proto__":1}'));
});

test("every leaf and every earlier size of a growing log is proven", () => {
  const [log, states] = [new Log(), []];
  for (let leaves = 0; leaves < 24; leaves++) {
    log.append(sha(`${leaves}`));
    const now = { size: log.nodes.length, root: log.root, peaks: [...log.peaks] };
    states.push(now);
    for (const [index, then] of states.entries()) {
      const proof = nodeOf(log.inclusion(index));
      expect(inclusionFault(followInclusion(proof, sha(`${index}`)), now)).toBeUndefined();
      expect(inclusionFault(followInclusion(proof, sha("other")), now)).toMatch("does not lead");
      expect(consistencyFault(nodeOf(log.consistency(then.size, then.peaks)), then, now)).toBeUndefined();
    }
  }
});

test("sizes: impossible ones are refused, and those past 32 bits work", () => {
  expect([2, 5, 6, 9, 2 ** 50].filter(peaksOf)).toEqual([]);
  const [peak] = peaksOf(2 ** 41 - 1);
  expect(leafPosition(2 ** 40)).toBe(2 ** 41 - 1);
  expect(climb(peak, leafPosition(2 ** 40 - 1), sha(""), Array(40).fill(sha(""))).at(-1).position).toBe(
    2 ** 41 - 2,
  );
});

/** A checkpoint's COSE statement, as the JSON body that bundles carry. No bundle holds the statement itself. */
function readStatement(bytes) {
  const message = readSign1(new Uint8Array(bytes));
  const [claims, key] = [decodeCbor(message.payload), message.protectedHeader.get(4)];
  const root = (name) =>
    claims.get(name).length > 0 ? rootOf(decodeCbor(claims.get(name)).map(hex)).root : "";
  const body = {
    v: 1,
    kind: "mmr_checkpoint",
    log_id: message.protectedHeader.get(15).get(1),
    mmr_size: claims.get("log_size"),
    root: root("commitment"),
    prev_size: claims.get("prev_size"),
    prev_root: root("prev_commitment"),
    key_id: hex(key),
    timestamp: claims.get("issued_at"),
  };
  return { body, claims, message, isSigned: verifiesSign1(message, message.payload, ed25519Jwk(key)) };
}

function isWitnessed(stamp, entry, jwk) {
  const receipt = readStamp(nodeOf({ ts_url: "", entry_hash: entry, ...stamp }), entry);
  return typeof receipt !== "string" && isSignedBy(receipt, jwk);
}

describe.skipIf(lacksShared)(`the layers beneath ${SHARED_NOTE}`, () => {
  test.each(["arrays", "french", "structures", "unicode", "values", "weird"])("RFC 8785: %s", (name) => {
    expect(jcs(nodeOf(sharedFile(`jcs/input/${name}.json`)).toPlain())).toBe(
      sharedFile(`jcs/output/${name}.json`).toString(),
    );
  });

  test.each(["capsule-1", "capsule-2", "capsule-2-tampered", "capsule-3"])("capsule id: %s", (name) => {
    const { digest } = capsuleId(nodeOf(sharedFile(`capsule-id/${name}.json`)));
    const { recomputed, stated, ok } = shared("capsule-id/expected.json")[name];
    expect([digest, digest === stated]).toEqual([recomputed, ok]);
  });

  test("the MMR of 39 nodes", () => {
    const { leaves, nodes, peak_indices, peak_hashes, interior_triples, root_full } =
      shared("mmr/kat39.json");
    const peaksAt = (size) => peaksOf(size).map(({ position }) => position);
    expect(leaves.map((_, index) => nodes[leafPosition(index)])).toEqual(leaves);
    for (const [last, positions] of Object.entries(peak_indices))
      expect(peaksAt(Number(last) + 1)).toEqual(positions);
    for (const [last, hashes] of Object.entries(peak_hashes))
      expect(peaksAt(Number(last) + 1).map((at) => nodes[at])).toEqual(hashes);
    for (const { position, left, right, result } of interior_triples)
      expect(parentHash(position, left, right).digest).toBe(result);
    expect(rootOf(peaksAt(39).map((at) => nodes[at])).root).toBe(root_full);
  });

  test("MMR proofs", () => {
    const vectors = shared("mmr/proof-vectors.json");
    const includes = ({ proof, body_digest, size, root, leaf_index }) => {
      const camel = {
        ...proof,
        leafIndex: proof.leaf_index,
        peaksLeft: proof.peaks_left,
        peaksRight: proof.peaks_right,
      };
      const path = followInclusion(nodeOf(camel), body_digest);
      return !inclusionFault(path, { size, root }) && path.leafIndex === leaf_index;
    };
    const joins = ({ proof, size_a, root_a, size_b, root_b }) =>
      !consistencyFault(nodeOf(proof), { size: size_a, root: root_a }, { size: size_b, root: root_b });
    expect(vectors.inclusion_cases.map(includes)).toEqual(Array(4).fill(true));
    expect(vectors.negative_inclusion_cases.map(includes)).toEqual(Array(5).fill(false));
    expect([vectors.consistency_case, ...vectors.negative_consistency_cases].map(joins)).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    "valid-eddsa",
    "valid-es256",
    "fail-bad-statement-sig",
    "fail-tampered-path",
    "fail-unsupported-vds",
  ])("SCITT: %s", (name) => {
    const file = (part) => sharedFile(`scitt/${name}/${part}`);
    const { tree_size, leaf_index, statement_signature_valid, receipt_valid } = shared(
      `scitt/${name}/expected.json`,
    );
    const statement = readSign1(new Uint8Array(file("statement.cose")));
    const stamp = { tree_size, leaf_index, receipt_b64: file("receipt.cose").toString("base64") };
    expect(verifiesSign1(statement, statement.payload, jwkOfPem(`${file("issuer-key.pub")}`))).toBe(
      statement_signature_valid,
    );
    expect(isWitnessed(stamp, sha(file("statement.cose")), jwkOfPem(`${file("log-key.pub")}`))).toBe(
      receipt_valid,
    );
  });

  test("checkpoint statements, and the consistency proof in the second", () => {
    const { cases } = shared("cll/cose-vectors.json");
    const statements = cases.map(({ cose_hex }) => readStatement(Buffer.from(cose_hex, "hex")));
    expect(statements.map(({ isSigned, message }) => [isSigned, hex(message.payload)])).toEqual(
      cases.map(({ claims_hex }) => [true, claims_hex]),
    );
    const inHex = (value) =>
      value instanceof Uint8Array ? hex(value) : Array.isArray(value) ? value.map(inHex) : value;
    const proof = Object.fromEntries(
      [...statements[1].claims.get("consistency_proof")].map(([name, value]) => [name, inHex(value)]),
    );
    const [older, newer] = statements.map(({ body }) => ({ size: body.mmr_size, root: body.root }));
    expect(consistencyFault(nodeOf({ v: 1, kind: "consistency", ...proof }), older, newer)).toBeUndefined();
  });

  test("20 receipts, and the entry that they register", () => {
    const { cases, entry_hash_hex, authority_public_key_hex, checkpoint_cose_b64 } = shared(
      "cll/receipt-vectors-selection.json",
    );
    const { body } = readStatement(Buffer.from(checkpoint_cose_b64, "base64"));
    expect(hashedHex(readCheckpoint(new LocatedJson(nodeOf(body), "")).body.digest).digest).toBe(
      entry_hash_hex,
    );
    const key = ed25519Jwk(Buffer.from(authority_public_key_hex, "hex"));
    expect(cases).toHaveLength(20);
    expect(cases.map((stamp) => [stamp.name, isWitnessed(stamp, entry_hash_hex, key)])).toEqual(
      cases.map(({ name, accept }) => [name, accept]),
    );
  });
});
