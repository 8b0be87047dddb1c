import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { comparableText } from "../base/text.ts";
import { absentOr, digestField, timeField } from "../core/anchors/fields.ts";
import { type KeyEntry, keySchema } from "../core/anchors/keys.ts";
import type { RootRecord } from "../core/anchors/root.ts";
import { ed25519Bytes } from "../crypto/ed25519.ts";
import { jwkOfPem } from "../crypto/pem.ts";
import type { JsonNode } from "../json/node.ts";
import { requireFormat, validate } from "../json/schema.ts";
import { auditSchema } from "./audit-settings.ts";
import { readKeySet } from "./key-sets.ts";

export const TRUST_FORMAT = "caseverify-trust/1";
/** It adds what custody needs. A file without that stays at version 1, which earlier releases read too. */
const WITH_PARTIES = "caseverify-trust/2";

const namesItsParty = v.check(
  (key: KeyEntry) => key.role !== "party" || comparableText(key.for ?? "") !== "",
  "has the role party, and should name that party in “for”",
);

export const trustFileSchema = v.object({
  format: v.picklist([TRUST_FORMAT, WITH_PARTIES]),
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
  keys: absentOr(v.array(v.pipe(keySchema, namesItsParty))),
  witness_threshold: absentOr(
    v.pipe(v.number(), v.integer("should be a whole number"), v.minValue(0, "should not be negative")),
  ),
  unconfirmed_parties: absentOr(v.array(v.string())),
  sealed_before: absentOr(timeField),
  audit: absentOr(auditSchema),
});

export type TrustFile = v.InferOutput<typeof trustFileSchema>;

export function readTrustFile(document: JsonNode): TrustFile {
  if (!document.get("format")?.is(TRUST_FORMAT)) requireFormat(document, WITH_PARTIES);
  return trustFileOf(validate(trustFileSchema, document, "trust file"));
}

/** In the earliest version that can hold it. */
export function trustFileOf(members: Omit<TrustFile, "format">): TrustFile {
  const { keys = [], unconfirmed_parties: unconfirmed = [], sealed_before: deadline } = members;
  const asksCustody =
    keys.some(({ role }) => role === "party") || unconfirmed.length > 0 || deadline !== undefined;
  const format: TrustFile["format"] = asksCustody ? WITH_PARTIES : TRUST_FORMAT;
  // Named first so that it is written first, and last so that it replaces a stated one.
  return Object.assign({ format }, members, { format });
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
