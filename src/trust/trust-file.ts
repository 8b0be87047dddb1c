import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { absentOr, digestField, timeField } from "../core/anchors/fields.ts";
import { keySchema, readKeySet } from "../core/anchors/keys.ts";
import type { RootRecord } from "../core/anchors/root.ts";
import { ed25519Bytes } from "../crypto/ed25519.ts";
import { jwkOfPem } from "../crypto/pem.ts";
import type { JsonNode } from "../json/node.ts";
import { requireFormat, validate } from "../json/schema.ts";
import { auditSchema } from "./audit-settings.ts";

export const TRUST_FORMAT = "caseverify-trust/1";

export const trustFileSchema = v.object({
  format: v.literal(TRUST_FORMAT),
  as_of: absentOr(timeField),
  roots: absentOr(
    v.array(
      v.object({
        case_id: v.string(),
        case_merkle_root: digestField,
        profile_id: absentOr(v.string()),
        profile_sha256: absentOr(digestField),
        source: absentOr(v.string()),
      }),
    ),
  ),
  keys: absentOr(v.array(keySchema)),
  witness_threshold: absentOr(
    v.pipe(v.number(), v.integer("should be a whole number"), v.minValue(0, "should not be negative")),
  ),
  audit: absentOr(auditSchema),
});

export type TrustFile = v.InferOutput<typeof trustFileSchema>;

export function readTrustFile(document: JsonNode): TrustFile {
  requireFormat(document, TRUST_FORMAT);
  return validate(trustFileSchema, document, "trust file");
}

/** A JWKS on its own is trusted for Agent Cards, and for nothing else. */
export function trustFileOfKeySet(document: JsonNode): TrustFile {
  return { format: TRUST_FORMAT, keys: readKeySet(document).map((jwk) => ({ jwk, role: "agent-card" })) };
}

/** A PEM public key on its own is trusted for message receipts, and for nothing else. */
export function trustFileOfPem(text: string, name: string): TrustFile {
  const jwk = jwkOfPem(text);
  if (!jwk || !ed25519Bytes(jwk))
    throw new InputError(
      "A PEM file pins the signer of message receipts, so it must hold exactly one Ed25519 public key.",
    );
  return {
    format: TRUST_FORMAT,
    keys: [{ name: name.slice(name.lastIndexOf("/") + 1), jwk, role: "receipt-signer" }],
  };
}

export function rootsOf({ roots = [] }: TrustFile, name: string): RootRecord[] {
  return roots.map((entry) => ({
    root: entry.case_merkle_root,
    caseId: entry.case_id,
    profileId: entry.profile_id,
    profileSha256: entry.profile_sha256,
    standing: true,
    source: entry.source ? `${name} (${entry.source})` : name,
  }));
}
