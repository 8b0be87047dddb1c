// The digests that certificates and time-stamps name by their object identifiers.
import { sha1 } from "@noble/hashes/legacy.js";
import { sha384, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { id_sha1, id_sha256, id_sha384, id_sha512 } from "@peculiar/asn1-rsa";
import { sha256Hex } from "./sha256.ts";

/** SHA-1 is known so that it can be refused by name, and because ESS version 1 refers to certificates by it. */
export type HashName = "SHA-1" | "SHA-256" | "SHA-384" | "SHA-512";

export const HASH_NAMES: ReadonlyMap<string, HashName> = new Map([
  [id_sha1, "SHA-1"],
  [id_sha256, "SHA-256"],
  [id_sha384, "SHA-384"],
  [id_sha512, "SHA-512"],
]);

const OTHERS = { "SHA-1": sha1, "SHA-384": sha384, "SHA-512": sha512 };

export function hashHex(name: HashName, bytes: Uint8Array): string {
  return name === "SHA-256" ? sha256Hex(bytes) : bytesToHex(OTHERS[name](bytes));
}

export function hexOf(buffer: ArrayBuffer): string {
  return bytesToHex(new Uint8Array(buffer));
}
