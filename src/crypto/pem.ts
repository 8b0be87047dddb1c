// Public keys as PEM text: a SubjectPublicKeyInfo, which for these curves is a fixed prefix and the key.
import { bytesToHex } from "@noble/hashes/utils.js";
import { base64url } from "jose";
import { fromBase64 } from "./base64.ts";
import type { PublicJwk } from "./jwk.ts";

const ED25519_PREFIX = "302a300506032b6570032100";
const P256_PREFIX = "3059301306072a8648ce3d020106082a8648ce3d03010703420004";

/** Undefined unless the text is exactly one Ed25519 or P-256 public key. */
export function jwkOfPem(text: string): PublicJwk | undefined {
  const body = /^-----BEGIN PUBLIC KEY-----([^-]+)-----END PUBLIC KEY-----$/.exec(text.trim())?.[1];
  const der = body === undefined ? undefined : fromBase64(body.replace(/\s/g, ""));
  if (!der) return undefined;
  const holds = (prefix: string, size: number): boolean =>
    der.length > size && bytesToHex(der.subarray(0, -size)) === prefix;
  if (holds(ED25519_PREFIX, 32)) return ed25519Jwk(der.subarray(-32));
  if (!holds(P256_PREFIX, 64)) return undefined;
  const [x, y] = [der.subarray(-64, -32), der.subarray(-32)];
  return { kty: "EC", crv: "P-256", x: base64url.encode(x), y: base64url.encode(y) };
}

export function ed25519Jwk(key: Uint8Array): PublicJwk {
  return { kty: "OKP", crv: "Ed25519", x: base64url.encode(key) };
}
