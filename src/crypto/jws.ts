// Checks one JWS signature with one public key. Finding the key and the payload is the caller's job.
import { ed25519 } from "@noble/curves/ed25519.js";
import { base64url } from "jose";
import { toUtf8 } from "../base/text.ts";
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

interface Algorithm {
  kty: string;
  crv?: string;
  /** For WebCrypto. Ed25519 does without it, because the browsers on offline laptops lack it. */
  parameters?: { name: string; hash: string; namedCurve?: string; saltLength?: number };
}

/** `none` and the HS family are absent on purpose: a shared secret proves no origin. */
const ALGORITHMS: ReadonlyMap<string, Algorithm> = new Map([
  ["ES256", { kty: "EC", crv: "P-256", parameters: { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" } }],
  ["EdDSA", { kty: "OKP", crv: "Ed25519" }],
  ["Ed25519", { kty: "OKP", crv: "Ed25519" }],
  ["RS256", { kty: "RSA", parameters: { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" } }],
  ["PS256", { kty: "RSA", parameters: { name: "RSA-PSS", hash: "SHA-256", saltLength: 32 } }],
]);

export function isKnownAlgorithm(alg: string): boolean {
  return ALGORITHMS.has(alg);
}

export function fromBase64Url(text: string | undefined): Uint8Array<ArrayBuffer> | undefined {
  return text !== undefined && /^[\w-]*$/.test(text) && text.length % 4 !== 1
    ? new Uint8Array(base64url.decode(text))
    : undefined;
}

export function keyFits(jwk: PublicJwk, alg: string): boolean {
  const algorithm = ALGORITHMS.get(alg);
  const allows =
    jwk.alg === undefined || jwk.alg === alg || (jwk.kty === "OKP" && ALGORITHMS.get(jwk.alg)?.kty === "OKP");
  return algorithm?.kty === jwk.kty && algorithm.crv === jwk.crv && allows && (jwk.use ?? "sig") === "sig";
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
  return sha256Hex(toUtf8(jcs(members)));
}

export async function verifies(
  jwk: PublicJwk,
  alg: string,
  signingInput: string,
  signature: Uint8Array<ArrayBuffer>,
): Promise<boolean> {
  if (!keyFits(jwk, alg) || keyFault(jwk)) return false;
  const { parameters } = ALGORITHMS.get(alg) as Algorithm;
  const { kty, crv, x, y, n, e } = jwk;
  const data = toUtf8(signingInput);
  if (!parameters)
    return (
      signature.length === 64 &&
      ed25519.verify(signature, data, fromBase64Url(x) as Uint8Array, { zip215: false })
    );
  // Only a key that is no point on its curve is forgiven. A missing WebCrypto must not read as a bad signature.
  const key = await crypto.subtle
    .importKey("jwk", { kty, crv, x, y, n, e }, parameters, false, ["verify"])
    .catch(() => undefined);
  return key !== undefined && (await crypto.subtle.verify(parameters, key, signature, data));
}
