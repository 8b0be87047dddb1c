// Registration receipts: RFC 9942, over the Merkle tree of RFC 9162.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { isDefined, unique } from "../../../../base/collections.ts";
import { fromBase64 } from "../../../../crypto/base64.ts";
import { type Cbor, type CborMap, decodeCbor } from "../../../../crypto/cbor.ts";
import { EDDSA, ES256, HEADER, readSign1, type Sign1, verifiesSign1 } from "../../../../crypto/cose.ts";
import type { PublicJwk } from "../../../../crypto/jwk.ts";
import type { JsonNode } from "../../../../json/node.ts";
import { countIn, hashedHex } from "./hashing.ts";

const TREE_KIND = 395;
const PROOFS = 396;
const INCLUSION_PROOFS = -1;
const MOST_PROOFS = 16;
const LONGEST_RECEIPT = 256 * 1024;
const UNDERSTOOD: readonly Cbor[] = [HEADER.algorithm, HEADER.critical, HEADER.claims, TREE_KIND];

export interface Receipt {
  message: Sign1;
  /** One for each proof that has the stamp's size and index. The signature is tried against each. */
  roots: string[];
}

interface Proof {
  size: bigint;
  index: bigint;
  root: string;
}

/** The receipt of a well-formed stamp for `entry`. For a malformed stamp, a sentence that says what is wrong. */
export function readStamp(stamp: JsonNode, entry: string | undefined): Receipt | string {
  const [size, index] = ["tree_size", "leaf_index"].map((name) => countIn(stamp.get(name)));
  if (size === undefined || index === undefined || stamp.get("ts_url")?.type !== "string")
    return "The stamp is malformed.";
  if (entry === undefined || stamp.get("entry_hash")?.string !== entry)
    return "The stamp is for another checkpoint.";
  const encoded = stamp.get("receipt_b64")?.string ?? "";
  const bytes = encoded.length <= LONGEST_RECEIPT ? fromBase64(encoded) : undefined;
  const message = bytes && readSign1(bytes);
  if (message?.payload !== null || message.signature.length !== 64)
    return "The receipt is not a well-formed COSE receipt.";
  if (!isUnderstood(message.protectedHeader))
    return "The receipt's header is not one that this profile allows.";
  const holder = message.unprotectedHeader.get(PROOFS);
  const listed = holder instanceof Map ? holder.get(INCLUSION_PROOFS) : undefined;
  const proofs =
    Array.isArray(listed) && listed.length <= MOST_PROOFS ? listed.map((proof) => follow(proof, entry)) : [];
  if (proofs.length === 0 || !proofs.every(isDefined))
    return "The receipt's inclusion proofs are missing or malformed.";
  const own = proofs.filter((proof) => proof.size === BigInt(size) && proof.index === BigInt(index));
  if (own.length === 0) return "The receipt has no proof for the stamp's leaf and tree size.";
  return { message, roots: unique(own.map(({ root }) => root)) };
}

export function isSignedBy({ message, roots }: Receipt, jwk: PublicJwk): boolean {
  return roots.some((root) => verifiesSign1(message, hexToBytes(root), jwk));
}

function isUnderstood(header: CborMap): boolean {
  const [algorithm, critical] = [header.get(HEADER.algorithm), header.get(HEADER.critical)];
  if (header.get(TREE_KIND) !== 1 || (algorithm !== EDDSA && algorithm !== ES256)) return false;
  return (
    critical === undefined ||
    (Array.isArray(critical) &&
      critical.length > 0 &&
      critical.every((label) => UNDERSTOOD.includes(label) && header.has(label as number)))
  );
}

/** RFC 9162, section 2.1.3.2. */
function follow(encoded: Cbor, entry: string): Proof | undefined {
  const parts = encoded instanceof Uint8Array ? decodeCbor(encoded) : undefined;
  if (!Array.isArray(parts) || parts.length !== 3) return undefined;
  const [size, index] = parts.map((part) =>
    typeof part === "number" || typeof part === "bigint" ? BigInt(part) : -1n,
  ) as [bigint, bigint];
  const path = parts[2];
  if (index < 0n || index >= size || !Array.isArray(path)) return undefined;
  let [at, last, root] = [index, size - 1n, hashedHex(`00${entry}`).digest];
  for (const sibling of path) {
    if (last === 0n || !(sibling instanceof Uint8Array) || sibling.length !== 32) return undefined;
    const isRight = at % 2n === 1n || at === last;
    root = hashedHex(isRight ? `01${bytesToHex(sibling)}${root}` : `01${root}${bytesToHex(sibling)}`).digest;
    while (isRight && at % 2n === 0n && at > 0n) [at, last] = [at / 2n, last / 2n];
    [at, last] = [at / 2n, last / 2n];
  }
  return last === 0n ? { size, index, root } : undefined;
}
