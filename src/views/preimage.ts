import { holdsSecret } from "../a2a/secrets.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import type { JsonNode } from "../json/node.ts";
import type { Preimage } from "./inspection.ts";

/** A lasting copy of hashed bytes. `madeFrom` is the record that they were written from, if any. */
export function preimageOf(bytes: Uint8Array, madeFrom?: JsonNode): Preimage {
  const copy = new Uint8Array(bytes);
  return {
    bytes: copy,
    sha256: sha256Hex(copy),
    holdsCredentials: madeFrom !== undefined && holdsSecret(madeFrom),
  };
}
