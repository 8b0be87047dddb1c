import { base64url } from "jose";
import { jcs } from "../json/jcs.ts";
import { sha256Hex } from "./sha256.ts";

export interface PublicJwk {
  kty: string;
  kid?: string;
  alg?: string;
  use?: string;
  crv?: string;
  x?: string;
  y?: string;
  n?: string;
  e?: string;
}

export function fromBase64Url(text: string | undefined): Uint8Array<ArrayBuffer> | undefined {
  return text !== undefined && /^[\w-]*$/.test(text) && text.length % 4 !== 1
    ? new Uint8Array(base64url.decode(text))
    : undefined;
}

/** Why a key cannot be used at all, if it cannot. */
export function keyFault(jwk: PublicJwk): string | undefined {
  const size = (member: string | undefined): number => fromBase64Url(member)?.length ?? 0;
  if (jwk.kty === "RSA")
    return size(jwk.n) >= 256 && size(jwk.e) > 0
      ? undefined
      : "it is an RSA key of fewer than 2048 bits, or incomplete";
  if (jwk.crv !== "P-256" && jwk.crv !== "Ed25519") return "it is not an Ed25519, P-256 or RSA key";
  return size(jwk.x) === 32 && (jwk.crv === "Ed25519" || size(jwk.y) === 32)
    ? undefined
    : "its coordinates are missing or of the wrong length";
}

/** The RFC 7638 thumbprint, in hex. */
export function fingerprintOf({ kty, crv, x, y, n, e }: PublicJwk): string {
  // Encoded afresh, so that two spellings of one key cannot pass for two keys.
  const clean = (member: string | undefined): string => base64url.encode(fromBase64Url(member) ?? "");
  const members =
    kty === "RSA"
      ? { kty, n: clean(n), e: clean(e) }
      : { kty, crv, x: clean(x), ...(kty === "EC" && { y: clean(y) }) };
  return sha256Hex(jcs(members));
}

/** In groups of four, to be read aloud. */
export function spokenFingerprint(fingerprint: string): string {
  return fingerprint.replace(/(.{4})(?!$)/g, "$1 ");
}
