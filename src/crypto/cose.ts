// COSE_Sign1 (RFC 9052), with EdDSA and ES256. Finding the key and a detached payload is the caller's job.
import { p256 } from "@noble/curves/nist.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { encode } from "cborg";
import { type CborMap, decodeCbor } from "./cbor.ts";
import { ed25519Bytes, verifiesEd25519 } from "./ed25519.ts";
import { fromBase64Url, keyFault, type PublicJwk } from "./jwk.ts";
import { keyFits } from "./jws.ts";

export const HEADER = { algorithm: 1, critical: 2, contentType: 3, keyId: 4, claims: 15 } as const;
export const EDDSA = -8;
export const ES256 = -7;

const SIGN1_TAG = 0xd2;

export interface Sign1 {
  /**
   * The bytes as received. Real headers are not in sorted order, so encoding them again would break the
   * signature.
   */
  protectedBytes: Uint8Array;
  protectedHeader: CborMap;
  unprotectedHeader: CborMap;
  /** Null when the payload travels separately. */
  payload: Uint8Array | null;
  signature: Uint8Array;
}

/** Undefined unless the bytes are exactly one tagged COSE_Sign1 in strict CBOR. */
export function readSign1(bytes: Uint8Array): Sign1 | undefined {
  const parts = bytes[0] === SIGN1_TAG ? decodeCbor(bytes.subarray(1)) : undefined;
  if (!Array.isArray(parts) || parts.length !== 4) return undefined;
  const [protectedBytes, unprotectedHeader, payload, signature] = parts;
  if (!(protectedBytes instanceof Uint8Array && signature instanceof Uint8Array)) return undefined;
  if (payload !== null && !(payload instanceof Uint8Array)) return undefined;
  const protectedHeader = decodeCbor(protectedBytes);
  return protectedHeader instanceof Map && unprotectedHeader instanceof Map
    ? { protectedBytes, protectedHeader, unprotectedHeader, payload, signature }
    : undefined;
}

export function signedBytes(protectedBytes: Uint8Array, payload: Uint8Array): Uint8Array {
  return encode(["Signature1", protectedBytes, new Uint8Array(), payload]);
}

/** Also false when the key's type does not fit the algorithm in the protected header. It never throws. */
export function verifiesSign1(message: Sign1, payload: Uint8Array, jwk: PublicJwk): boolean {
  const { protectedBytes, protectedHeader, signature } = message;
  const algorithm = protectedHeader.get(HEADER.algorithm);
  if (signature.length !== 64 || keyFault(jwk)) return false;
  const data = signedBytes(protectedBytes, payload);
  if (algorithm === EDDSA && keyFits(jwk, "EdDSA"))
    return verifiesEd25519(signature, data, ed25519Bytes(jwk) as Uint8Array);
  if (algorithm !== ES256 || !keyFits(jwk, "ES256")) return false;
  const coordinates = [jwk.x, jwk.y].map((coordinate) => fromBase64Url(coordinate) as Uint8Array);
  // COSE allows both the high and the low form of an ECDSA signature's `s`.
  return p256.verify(signature, data, concatBytes(Uint8Array.of(4), ...coordinates), { lowS: false });
}
