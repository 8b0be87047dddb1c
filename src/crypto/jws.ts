// Checks one JWS signature with one public key. Finding the key and the payload is the caller's job.

import { memoize } from "../base/collections.ts";
import { toUtf8 } from "../base/text.ts";
import { ed25519Verifier, type Verifier } from "./ed25519-batch.ts";
import { fromBase64Url, keyFault, type PublicJwk } from "./jwk.ts";

interface Algorithm {
  kty: string;
  crv?: string;
  /** WebCrypto's parameters. Ed25519 has a verifier of its own, because older browsers lack it. */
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

export function keyFits(jwk: PublicJwk, alg: string): boolean {
  const algorithm = ALGORITHMS.get(alg);
  const allows =
    jwk.alg === undefined || jwk.alg === alg || (jwk.kty === "OKP" && ALGORITHMS.get(jwk.alg)?.kty === "OKP");
  return algorithm?.kty === jwk.kty && algorithm.crv === jwk.crv && allows && (jwk.use ?? "sig") === "sig";
}

/** One party's key may verify thousands of confirmations. */
const verifierOf: (jwk: PublicJwk) => Verifier = memoize(({ x }) =>
  ed25519Verifier(fromBase64Url(x) ?? new Uint8Array()),
);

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
  if (!parameters) return await verifierOf(jwk)(signature, data);
  // Only an invalid key counts as a bad signature. Any other error, such as missing WebCrypto, is our own.
  const key = await crypto.subtle
    .importKey("jwk", { kty, crv, x, y, n, e }, parameters, false, ["verify"])
    .catch(() => undefined);
  return key !== undefined && (await crypto.subtle.verify(parameters, key, signature, data));
}
