// What our signed files share: JWS in JSON serialization (RFC 7515, section 7.2), by keys that have a role.

import * as v from "valibot";
import { memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import { fromBase64Url } from "../../crypto/jwk.ts";
import { verifies } from "../../crypto/jws.ts";
import type { JsonNode } from "../../json/node.ts";
import { parseJson, tryJson } from "../../json/read.ts";
import { validate } from "../../json/schema.ts";
import { type KeyEntry, keyName, type TrustedKey, whyUnusable } from "./keys.ts";

const signatureSchema = v.object({ protected: v.string(), signature: v.string() });
const jwsSchema = v.object({
  payload: v.string(),
  signatures: v.pipe(v.array(signatureSchema), v.maxLength(64, "should be at most 64")),
});

type Signature = v.InferOutput<typeof signatureSchema>;
export type Jws = v.InferOutput<typeof jwsSchema>;

export interface Purpose {
  /** Every signature must state it, so that one made for another purpose cannot be reused. */
  typ: string;
  roles: readonly KeyEntry["role"][];
}

export interface KeyTrust {
  keys: readonly TrustedKey[];
  asOf: string | undefined;
  /** The times of the valid time-stamps over the signed file. A key counts if it was in date at any of them. */
  stampedAt?: (jws: Jws) => readonly string[];
}

/** What the document signs, if it is a JWS of some JSON. Memoized, because each kind of signed file asks. */
export const signedContent: (document: JsonNode) => JsonNode | undefined = memoize((document) => {
  const isJws = document.get("signatures") ?? document.get("signature");
  const payload = isJws && fromBase64Url(document.get("payload")?.string);
  return payload && tryJson(payload);
});

/** Takes the general or the flattened form. `what` names the file in errors. */
export function readJws(document: JsonNode, what: string): { jws: Jws; content: JsonNode } {
  const jws = document.get("signatures")
    ? validate(jwsSchema, document, what)
    : {
        payload: document.get("payload")?.string ?? "",
        signatures: [validate(signatureSchema, document, what)],
      };
  const content = signedContent(document);
  if (content) return { jws, content };
  const payload = fromBase64Url(jws.payload);
  if (!payload) throw new InputError(`Not a valid ${what}: /payload is not base64url.`);
  // This names the place at which it is not JSON.
  return { jws, content: parseJson(payload) };
}

/** The trusted key that made a signature, or why there is none. */
export async function signerOf(
  signature: Signature,
  jws: Jws,
  { typ, roles }: Purpose,
  { keys, asOf, stampedAt }: KeyTrust,
): Promise<TrustedKey | string> {
  const header = tryJson(fromBase64Url(signature.protected) ?? "");
  const [alg = "", kid = "", role = ""] = ["alg", "kid", "role"].map((name) => header?.get(name)?.string);
  if (!header?.get("typ")?.is(typ) || header.member("crit")) return `a signature is not of the type ${typ}`;
  if (alg !== "EdDSA" && alg !== "ES256")
    return `a signature uses ${quote(alg)}, and only EdDSA and ES256 count`;
  const named = keys.filter(({ jwk, fingerprint }) => kid === fingerprint || kid === jwk.kid);
  const causes: string[] = [];
  for (const key of named) {
    const name = quote(keyName(key));
    const fault = whyUnusable(key, asOf);
    const unusable = fault && (stampedAt?.(jws) ?? []).every((time) => whyUnusable(key, time)) && fault;
    if (key.role !== role || !roles.includes(key.role))
      causes.push(`${name} signed as ${quote(role)}, but is trusted only as ${key.role}`);
    else if (unusable) causes.push(`the key of ${name} cannot be used: ${unusable}`);
    else if (
      await verifies(
        key.jwk,
        alg,
        `${signature.protected}.${jws.payload}`,
        fromBase64Url(signature.signature) ?? new Uint8Array(),
      )
    )
      return key;
    else causes.push(`the signature of ${name} does not verify`);
  }
  return causes[0] ?? `the key ${quote(kid.slice(0, 16))} is not in your trust file`;
}
