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

/** The canonical bytes, in either variant, that hash to `stated`. Valid until the next hash. */
export function preimageFor(stated: JsonNode, node: JsonNode): Uint8Array | undefined {
  const plain = canonicalBytes(node);
  if (stated.is(sha256Hex(plain))) return plain;
  const ascii = canonicalAsciiBytes(node);
  return stated.is(sha256Hex(ascii)) ? ascii : undefined;
}

const PLACES = 2 ** 28;

/**
 * Comparing strings is slow, so they are first put nearly in order by their opening digits, as numbers.
 * The sort that follows has the last word, and little left to do.
 */
export function sortedDigests(digests: readonly string[]): string[] {
  const rough = new Float64Array(digests.length);
  for (const [place, digest] of digests.entries())
    rough[place] = (Number.parseInt(digest.slice(0, 6), 16) || 0) * PLACES + place;
  return Array.from(rough.sort(), (key) => digests[key % PLACES] as string).sort();
}
