import { canonicalAsciiBytes, canonicalBytes } from "../json/canonical.ts";
import type { JsonNode } from "../json/node.ts";
import { sha256Hex } from "./sha256.ts";

export function isDigest(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** `H(x)` of the format pages: SHA-256 of the canonical form. */
export function digestOf(node: JsonNode): string {
  return sha256Hex(canonicalBytes(node));
}

/** The canonical bytes (UTF-8 or ASCII-escaped) that hash to `stated`, if either does. */
export function preimageFor(stated: JsonNode, node: JsonNode): Uint8Array | undefined {
  const plain = canonicalBytes(node);
  if (stated.is(sha256Hex(plain))) return plain;
  const ascii = canonicalAsciiBytes(node);
  return stated.is(sha256Hex(ascii)) ? ascii : undefined;
}

const INDEX_RANGE = 2 ** 28;

/**
 * The same order as `toSorted()`, but faster. A numeric sort on the first six digits, with each index packed
 * into the same number, leaves the slower string sort little to do.
 */
export function sortedDigests(digests: readonly string[]): string[] {
  const rough = new Float64Array(digests.length);
  digests.forEach((digest, place) => {
    rough[place] = (Number.parseInt(digest.slice(0, 6), 16) || 0) * INDEX_RANGE + place;
  });
  rough.sort();
  return digests.map((_, place) => digests[(rough[place] as number) % INDEX_RANGE] as string).sort();
}
