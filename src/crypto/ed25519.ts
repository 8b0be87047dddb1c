import { ed25519 } from "@noble/curves/ed25519.js";
import { fromBase64Url, type PublicJwk } from "./jwk.ts";

/** Strict RFC 8032: no small-order key and no second spelling of a point. It never throws. */
export function verifiesEd25519(signature: Uint8Array, data: Uint8Array, key: Uint8Array): boolean {
  return (
    signature.length === 64 && key.length === 32 && ed25519.verify(signature, data, key, { zip215: false })
  );
}

/** The 32 bytes of an Ed25519 key. Undefined for a key of any other type. */
export function ed25519Bytes(jwk: PublicJwk | undefined): Uint8Array<ArrayBuffer> | undefined {
  const bytes = jwk?.kty === "OKP" && jwk.crv === "Ed25519" ? fromBase64Url(jwk.x) : undefined;
  return bytes?.length === 32 ? bytes : undefined;
}
