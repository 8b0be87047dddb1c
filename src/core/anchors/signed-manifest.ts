// A manifest in JWS JSON serialization (RFC 7515, section 7.2), signed by its preserver (the party
// that keeps the evidence) and countersigned by witnesses. Its root is trusted, whoever delivered the
// file, if a trusted preserver key and enough trusted witness keys signed it.
import * as v from "valibot";
import { unique } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { count, listOf, quote } from "../../base/text.ts";
import { fromBase64Url } from "../../crypto/jwk.ts";
import { verifies } from "../../crypto/jws.ts";
import type { JsonNode } from "../../json/node.ts";
import { parseJson, tryJson } from "../../json/read.ts";
import { validate } from "../../json/schema.ts";
import { keyName, type TrustedKey, whyUnusable } from "./keys.ts";
import { readManifest } from "./manifest.ts";
import type { RootRecord } from "./root.ts";

/** Every signature must state this `typ`, so that one made for another purpose cannot be reused here. */
export const MANIFEST_TYP = "caseverify-manifest+jws";

export type SignerRole = "preserver" | "witness";

const signatureSchema = v.object({ protected: v.string(), signature: v.string() });
const jwsSchema = v.object({
  payload: v.string(),
  signatures: v.pipe(v.array(signatureSchema), v.maxLength(64, "should be at most 64")),
});

export interface SignedManifest {
  jws: v.InferOutput<typeof jwsSchema>;
  record: RootRecord;
}

export function isSignedManifest(document: JsonNode): boolean {
  const payload =
    document.get("signatures") || document.get("signature")
      ? fromBase64Url(document.get("payload")?.string)
      : undefined;
  return payload !== undefined && tryJson(payload)?.member("case_merkle_root") !== undefined;
}

export function readSignedManifest(document: JsonNode, source: string): SignedManifest {
  const jws = document.get("signatures")
    ? validate(jwsSchema, document, "signed manifest")
    : {
        payload: document.get("payload")?.string ?? "",
        signatures: [validate(signatureSchema, document, "signed manifest")],
      };
  const payload = fromBase64Url(jws.payload);
  if (!payload) throw new InputError("Not a valid signed manifest: /payload is not base64url.");
  return { jws, record: readManifest(parseJson(payload), source) };
}

export interface SignerTrust {
  keys: readonly TrustedKey[];
  asOf: string | undefined;
  witnessThreshold: number | undefined;
}

export interface JudgedManifest {
  /** Its `source` also names the trusted signers. */
  record: RootRecord;
  /** A trusted preserver signed it, whether or not enough witnesses did. */
  preserved: boolean;
  /** Why its root is not trusted. Undefined when it is. */
  shortfall: string | undefined;
}

export async function judgeManifest(
  { jws, record }: SignedManifest,
  trust: SignerTrust,
): Promise<JudgedManifest> {
  const outcomes = await Promise.all(
    jws.signatures.map((signature) => signerOf(signature, jws.payload, trust)),
  );
  const signers = outcomes.filter((outcome) => typeof outcome === "object");
  const preservers = signers.filter(({ role }) => role === "preserver");
  const witnessing = signers.filter(({ role }) => role === "witness");
  const witnesses = distinctParties(witnessing, preservers);
  const needed = trust.witnessThreshold ?? 0;
  const repeats = witnessing.length > witnesses.length ? ["a party that signs twice counts once"] : [];
  const missing =
    preservers.length === 0
      ? "no trusted preserver signed it"
      : witnesses.length < needed &&
        `it has ${witnesses.length} of the ${count(needed, "trusted witness", "trusted witnesses")} required`;
  const causes = unique([...outcomes.filter((outcome) => typeof outcome === "string"), ...repeats]);
  const named = (keys: readonly TrustedKey[]): string => listOf(unique(keys.map(keyName)).map(quote), 5);
  const source = `${record.source}, signed by ${named(preservers)}${witnesses.length > 0 ? ` and witnessed by ${named(witnesses)}` : ""}`;
  return {
    record: preservers.length > 0 ? { ...record, source } : record,
    preserved: preservers.length > 0,
    shortfall: missing
      ? `${missing}${causes.length > 0 ? ` (${causes.slice(0, 4).join("; ")})` : ""}`
      : undefined,
  };
}

/** One party with two keys is one witness, and a preserver cannot witness itself. */
function distinctParties(witnesses: readonly TrustedKey[], preservers: readonly TrustedKey[]): TrustedKey[] {
  const identitiesOf = (key: TrustedKey): string[] => [
    key.fingerprint,
    key.for ?? key.name ?? key.fingerprint,
  ];
  const seen = new Set(preservers.flatMap(identitiesOf));
  return witnesses.filter((key) => {
    const isNew = !identitiesOf(key).some((identity) => seen.has(identity));
    for (const identity of identitiesOf(key)) seen.add(identity);
    return isNew;
  });
}

/** The trusted key that made a signature, or why there is none. */
async function signerOf(
  signature: v.InferOutput<typeof signatureSchema>,
  payload: string,
  { keys, asOf }: SignerTrust,
): Promise<TrustedKey | string> {
  const header = tryJson(fromBase64Url(signature.protected) ?? "");
  const [alg = "", kid = "", role = ""] = ["alg", "kid", "role"].map((name) => header?.get(name)?.string);
  if (!header?.get("typ")?.is(MANIFEST_TYP) || header.member("crit"))
    return `a signature is not of the type ${MANIFEST_TYP}`;
  if (alg !== "EdDSA" && alg !== "ES256")
    return `a signature uses ${quote(alg)}, and only EdDSA and ES256 count`;
  const named = keys.filter(({ jwk, fingerprint }) => kid === fingerprint || kid === jwk.kid);
  const causes: string[] = [];
  for (const key of named) {
    const name = quote(keyName(key));
    const unusable = whyUnusable(key, asOf);
    if (key.role !== role || (role !== "preserver" && role !== "witness"))
      causes.push(`${name} signed as ${quote(role)}, but is trusted only as ${key.role}`);
    else if (unusable) causes.push(`the key of ${name} cannot be used: ${unusable}`);
    else if (
      await verifies(
        key.jwk,
        alg,
        `${signature.protected}.${payload}`,
        fromBase64Url(signature.signature) ?? new Uint8Array(),
      )
    )
      return key;
    else causes.push(`the signature of ${name} does not verify`);
  }
  return causes[0] ?? `the key ${quote(kid.slice(0, 16))} is not in your trust file`;
}
