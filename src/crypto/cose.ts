// COSE_Sign1 (RFC 9052), with EdDSA and ES256. Finding the key and a detached payload is the caller's job.
import { p256 } from "@noble/curves/nist.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { toUtf8 } from "../base/text.ts";
import { type CborMap, decodeCbor } from "./cbor.ts";
import { ed25519Bytes, verifiesEd25519 } from "./ed25519.ts";
import { fromBase64Url, keyFault, type PublicJwk } from "./jwk.ts";
import { keyFits } from "./jws.ts";

export const HEADER = { algorithm: 1, critical: 2, contentType: 3, keyId: 4, claims: 15 } as const;
export const EDDSA = -8;
export const ES256 = -7;

const SIGN1_TAG = 0xd2;

export interface Sign1 {
  /** As received. Real headers are not in sorted order, so they are never encoded again. */
  protectedBytes: Uint8Array;
  protectedHeader: CborMap;
  unprotectedHeader: CborMap;
  /** Null when it is detached. */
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

/** `["Signature1", protected, h'', payload]`, written out because cborg's encoder would enlarge the page. */
export function signedBytes(protectedBytes: Uint8Array, payload: Uint8Array): Uint8Array {
  const strings = [protectedBytes, new Uint8Array(), payload].flatMap((bytes) => [headOf(bytes), bytes]);
  return concatBytes(Uint8Array.of(0x84, 0x6a), toUtf8("Signature1"), ...strings);
}

/** What goes before a byte string: its type and length, in the shortest form. */
function headOf({ length }: Uint8Array): Uint8Array {
  if (length < 24) return Uint8Array.of(0x40 + length);
  if (length < 0x100) return Uint8Array.of(0x58, length);
  if (length < 0x10000) return Uint8Array.of(0x59, length >>> 8, length);
  return Uint8Array.of(0x5a, length >>> 24, length >>> 16, length >>> 8, length);
}

/** False as well for a key of another type than the protected algorithm demands. It never throws. */
export function verifiesSign1(message: Sign1, payload: Uint8Array, jwk: PublicJwk): boolean {
  const { protectedBytes, protectedHeader, signature } = message;
  const algorithm = protectedHeader.get(HEADER.algorithm);
  if (signature.length !== 64 || keyFault(jwk)) return false;
  const data = signedBytes(protectedBytes, payload);
  if (algorithm === EDDSA && keyFits(jwk, "EdDSA"))
    return verifiesEd25519(signature, data, ed25519Bytes(jwk) as Uint8Array);
  if (algorithm !== ES256 || !keyFits(jwk, "ES256")) return false;
  const coordinates = [jwk.x, jwk.y].map((coordinate) => fromBase64Url(coordinate) as Uint8Array);
  // COSE does not ask signers to normalize s.
  return p256.verify(signature, data, concatBytes(Uint8Array.of(4), ...coordinates), { lowS: false });
}
