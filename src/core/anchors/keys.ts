import * as v from "valibot";
import { millisecondsOf } from "../../base/time.ts";
import { fingerprintOf, keyFault } from "../../crypto/jwk.ts";
import { absentOr, timeField } from "./fields.ts";

export const KEY_ROLES = [
  "preserver",
  "witness",
  "party",
  "reviewer",
  "agent-card",
  "receipt-signer",
  "capability-issuer",
  "task-producer",
  "task-log",
  "registration-service",
] as const;

const member = v.optional(v.string());

/** It lists only the public members of a key, so parsing drops any private ones. */
export const jwkSchema = v.object({
  kty: v.string(),
  kid: member,
  alg: member,
  use: member,
  crv: member,
  x: member,
  y: member,
  n: member,
  e: member,
});

export const keySchema = v.object({
  name: absentOr(v.string()),
  jwk: jwkSchema,
  role: v.picklist(KEY_ROLES),
  for: absentOr(v.string()),
  /** For a party: it takes part in every case, so a case that it has not answered is open. */
  every_case: absentOr(v.boolean()),
  not_before: absentOr(timeField),
  not_after: absentOr(timeField),
});

/** A key as the trust file writes it. It vouches only for what its role covers. */
export type KeyEntry = v.InferOutput<typeof keySchema>;

export interface TrustedKey extends KeyEntry {
  fingerprint: string;
  source: string;
}

export function trustedKey(entry: KeyEntry, source: string): TrustedKey {
  return { ...entry, fingerprint: fingerprintOf(entry.jwk), source };
}

export function keyName({ name, jwk, fingerprint }: TrustedKey): string {
  return name ?? jwk.kid ?? fingerprint.slice(0, 16);
}

/** Why a key may not be used, if so. Validity is judged at the reviewer's `asOf`, never at a time that the signer states. */
export function whyUnusable(key: TrustedKey, asOf: string | undefined): string | undefined {
  const { jwk, not_before, not_after } = key;
  if (!not_before && !not_after) return keyFault(jwk);
  if (asOf === undefined) return "it has a validity period, and no reference time (as_of) was given";
  const isInOrder = (earlier: string, later: string): boolean =>
    Number(millisecondsOf(earlier)) <= Number(millisecondsOf(later));
  if (not_before && !isInOrder(not_before, asOf)) return `it is not valid before ${not_before}`;
  if (not_after && !isInOrder(asOf, not_after)) return `it expired at ${not_after}`;
  return keyFault(jwk);
}
