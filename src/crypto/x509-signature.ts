// RSA and ECDSA signatures as X.509 and CMS write them. WebCrypto does the arithmetic. Platforms differ on odd
// keys and odd encodings, so those are refused here first, and the result is the same everywhere.

import { bytesToNumberBE, numberToBytesBE, numberToVarBytesBE } from "@noble/curves/utils.js";
import * as ecc from "@peculiar/asn1-ecc";
import * as rsa from "@peculiar/asn1-rsa";
import { AlgorithmIdentifier, type SubjectPublicKeyInfo } from "@peculiar/asn1-x509";
import { ObjectIdentifier } from "asn1js";
import { base64url } from "jose";
import { attempt } from "../base/attempt.ts";
import { type Bytes, derTree, readDer } from "./asn1.ts";
import { HASH_NAMES, type HashName } from "./hash-algorithms.ts";

/** WebCrypto's parameters. */
export interface Scheme {
  name: "RSASSA-PKCS1-v1_5" | "RSA-PSS" | "ECDSA";
  hash: HashName;
  saltLength?: number;
}

export interface PublicKey {
  jwk: { kty: string; crv?: string; x?: string; y?: string; n?: string; e?: string };
  schemes: readonly Scheme["name"][];
  /** Bytes in the modulus, or in one coordinate. */
  size: number;
}

export interface Signed {
  scheme: Scheme;
  data: Bytes;
  signature: Bytes;
}

const PKCS1 = "RSASSA-PKCS1-v1_5";

const SCHEMES: ReadonlyMap<string, [Scheme["name"], HashName?]> = new Map([
  [rsa.id_rsaEncryption, [PKCS1]],
  [rsa.id_sha1WithRSAEncryption, [PKCS1, "SHA-1"]],
  [rsa.id_sha256WithRSAEncryption, [PKCS1, "SHA-256"]],
  [rsa.id_sha384WithRSAEncryption, [PKCS1, "SHA-384"]],
  [rsa.id_sha512WithRSAEncryption, [PKCS1, "SHA-512"]],
  [ecc.id_ecPublicKey, ["ECDSA"]],
  [ecc.id_ecdsaWithSHA1, ["ECDSA", "SHA-1"]],
  [ecc.id_ecdsaWithSHA256, ["ECDSA", "SHA-256"]],
  [ecc.id_ecdsaWithSHA384, ["ECDSA", "SHA-384"]],
  [ecc.id_ecdsaWithSHA512, ["ECDSA", "SHA-512"]],
]);

const CURVES: ReadonlyMap<string, { crv: string; size: number }> = new Map([
  [ecc.id_secp256r1, { crv: "P-256", size: 32 }],
  [ecc.id_secp384r1, { crv: "P-384", size: 48 }],
]);

const RSA_BITS = { least: 2048, most: 8192 };

/** Undefined for a scheme that is not verified. CMS may name only the type of key, and its `digest` apart. */
export function schemeOf(
  { algorithm, parameters }: AlgorithmIdentifier,
  digest?: HashName,
): Scheme | undefined {
  if (algorithm === rsa.id_RSASSA_PSS) return attempt(() => pssScheme(parameters as ArrayBuffer));
  const [name, hash = digest] = SCHEMES.get(algorithm) ?? [];
  return name && hash && { name, hash };
}

/** WebCrypto masks with the message's own hash, as every authority does. */
function pssScheme(parameters: ArrayBuffer): Scheme | undefined {
  const { hashAlgorithm, maskGenAlgorithm, saltLength, trailerField } = readDer(
    parameters,
    rsa.RsaSaPssParams,
  );
  const mask = readDer(maskGenAlgorithm.parameters as ArrayBuffer, AlgorithmIdentifier);
  const hash = HASH_NAMES.get(hashAlgorithm.algorithm);
  const isOrdinary =
    maskGenAlgorithm.algorithm === rsa.id_mgf1 &&
    mask.algorithm === hashAlgorithm.algorithm &&
    trailerField === 1 &&
    saltLength >= 0 &&
    saltLength < RSA_BITS.most / 8;
  return hash && isOrdinary ? { name: "RSA-PSS", hash, saltLength } : undefined;
}

/** Undefined for a key of another type, and for a weak one. */
export function publicKeyOf({ algorithm, subjectPublicKey }: SubjectPublicKeyInfo): PublicKey | undefined {
  const key = new Uint8Array(subjectPublicKey);
  return attempt(() => {
    if (algorithm.algorithm === rsa.id_rsaEncryption) return rsaKey(key, [PKCS1, "RSA-PSS"]);
    if (algorithm.algorithm === rsa.id_RSASSA_PSS) return rsaKey(key, ["RSA-PSS"]);
    return algorithm.algorithm === ecc.id_ecPublicKey
      ? ecKey(key, algorithm.parameters as ArrayBuffer)
      : undefined;
  });
}

const numberOf = (integer: ArrayBuffer): bigint => bytesToNumberBE(new Uint8Array(integer));

function rsaKey(key: Bytes, schemes: PublicKey["schemes"]): PublicKey | undefined {
  const { modulus, publicExponent } = readDer(key, rsa.RSAPublicKey);
  const [n, e] = [numberOf(modulus), numberOf(publicExponent)];
  const bits = n.toString(2).length;
  const fits = bits >= RSA_BITS.least && bits <= RSA_BITS.most && bits % 8 === 0;
  // Anybody can sign for an exponent of 1.
  if (!fits || e < 3n || e >= 2n ** 32n || (n & e & 1n) === 0n) return undefined;
  const encode = (value: bigint): string => base64url.encode(numberToVarBytesBE(value));
  return { jwk: { kty: "RSA", n: encode(n), e: encode(e) }, schemes, size: bits / 8 };
}

/** Only a named curve: parameters that a certificate spells out could be made to fit any key. */
function ecKey(point: Bytes, parameters: ArrayBuffer): PublicKey | undefined {
  const named = derTree(parameters);
  const curve = named instanceof ObjectIdentifier ? CURVES.get(named.getValue()) : undefined;
  if (!curve || point[0] !== 4 || point.length !== 1 + 2 * curve.size) return undefined;
  const { crv, size } = curve;
  const [x, y] = [point.subarray(1, 1 + size), point.subarray(1 + size)].map(base64url.encode);
  return { jwk: { kty: "EC", crv, x, y }, schemes: ["ECDSA"], size };
}

/** The two numbers side by side, as WebCrypto takes them. */
function plainEcdsa(signature: Bytes, size: number): Bytes {
  const { r, s } = readDer(signature, ecc.ECDSASigValue);
  return Uint8Array.of(...numberToBytesBE(numberOf(r), size), ...numberToBytesBE(numberOf(s), size));
}

/** SHA-1 never verifies. It throws only if the platform has no WebCrypto, which is no fault of the signature. */
export async function verifiesUnder(key: PublicKey, { scheme, data, signature }: Signed): Promise<boolean> {
  if (scheme.hash === "SHA-1" || !key.schemes.includes(scheme.name)) return false;
  const plain =
    scheme.name === "ECDSA"
      ? attempt(() => plainEcdsa(signature, key.size))
      : signature.length === key.size && signature;
  if (!plain) return false;
  return await crypto.subtle
    .importKey("jwk", key.jwk, { ...scheme, namedCurve: key.jwk.crv }, false, ["verify"])
    .then((imported) => crypto.subtle.verify(scheme, imported, plain, data))
    .catch(() => false);
}
