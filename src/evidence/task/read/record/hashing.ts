// The extension's two canonical forms. They coincide on plain ASCII, and differ on anything else.
import { hexToBytes } from "@noble/hashes/utils.js";
import { compareCodePoints, toUtf8 } from "../../../../base/text.ts";
import { isDigest } from "../../../../crypto/digest.ts";
import { sha256Hex } from "../../../../crypto/sha256.ts";
import { asciiVariant } from "../../../../json/canonical.ts";
import { jcs } from "../../../../json/jcs.ts";
import type { JsonNode } from "../../../../json/node.ts";

export interface Hashed {
  bytes: Uint8Array;
  digest: string;
}

export function hashed(bytes: Uint8Array): Hashed {
  return { bytes, digest: sha256Hex(bytes) };
}

export function hashedHex(hex: string): Hashed {
  return hashed(hexToBytes(hex));
}

/**
 * Hashes a value in the ASCII form, which the extension calls `A(x)`. Undefined if it holds a number that
 * no producer can seal.
 */
export function asciiHash(value: unknown): Hashed | undefined {
  return isSealable(value) ? hashed(toUtf8(asciiVariant(jcs(value, compareCodePoints)))) : undefined;
}

/** Hashes a value in the other canonical form, which the extension calls `J(x)`. */
export function jcsHash(value: unknown): Hashed | undefined {
  return isSealable(value) ? hashed(toUtf8(jcs(value))) : undefined;
}

function isSealable(value: unknown): boolean {
  if (typeof value === "number") return Number.isSafeInteger(value);
  return typeof value === "object" && value !== null
    ? Object.values(value).every(isSealable)
    : value !== undefined;
}

/** A size or an index. Protobuf writes 60 as 60.0, so either spelling will do. */
export function countIn(node: JsonNode | undefined): number | undefined {
  const value = node?.type === "integer" || node?.type === "float" ? Number(node.spelling) : -1;
  return Number.isSafeInteger(value) && value >= 0 ? value + 0 : undefined;
}

export function digestIn(node: JsonNode | undefined): string | undefined {
  const text = node?.string;
  return text !== undefined && isDigest(text) ? text : undefined;
}

/** Lower-case hex of at most so many bytes. */
export function bytesIn(node: JsonNode | undefined, most: number): Uint8Array | undefined {
  const text = node?.string ?? "";
  return text.length <= most * 2 && /^([0-9a-f]{2})+$/.test(text) ? hexToBytes(text) : undefined;
}
