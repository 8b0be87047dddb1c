import type { TrustRecord } from "../report/report.ts";
import type { Body } from "../trust/body.ts";
import type { Profile } from "../trust/profile/profile.ts";
import type { Trust, TrustArrival } from "../trust/resolve.ts";
import type { HmacKey } from "../trust/stated.ts";
import { isTrustMaterial } from "./admit-evidence.ts";

export function recordsOf(
  trust: Omit<Trust, "records">,
  loaded: readonly Profile[],
  arrivals: readonly TrustArrival[],
): TrustRecord[] {
  const settings = {
    "chosen-profile": trust.profiles.chosen?.digest,
    case: trust.caseId,
    as_of: trust.asOf,
    expected_issuer: trust.expectedIssuer,
    expected_card_issuer: trust.expectedCardIssuer,
    expected_authority: trust.expectedAuthority,
    witness_threshold: trust.witnessThreshold?.toString(),
    audit: Object.keys(trust.audit).length > 0 ? JSON.stringify(trust.audit) : undefined,
  };
  return [
    ...trust.roots.map(({ root, source, origin, caseId }) => ({
      kind: "root",
      value: root,
      source,
      origin,
      ...(caseId !== undefined && { case_id: caseId }),
    })),
    ...trust.keys.map(({ role, fingerprint, source }) => ({
      kind: `${role}-key`,
      value: fingerprint,
      source,
    })),
    ...trust.hmacKeys.map(hmacKeyRecord),
    ...trust.bodies.map(bodyRecord),
    ...loaded.map(({ digest, source }) => ({ kind: "profile", value: digest, source })),
    ...Object.entries(settings).flatMap(([kind, value]) =>
      value === undefined ? [] : [{ kind, value, source: "the reviewer" }],
    ),
    ...arrivals
      .flatMap(({ opened }) => opened.items.filter(isTrustMaterial))
      .map(({ record }) => ({ kind: "file", value: record.sha256, source: record.name })),
  ];
}

export function hmacKeyRecord({ source }: HmacKey): TrustRecord {
  return { kind: "hmac-key", value: "withheld", source };
}

export function bodyRecord({ seq, sha256, source }: Body): TrustRecord {
  return { kind: "body", value: sha256, source: `${source}, for message ${seq}` };
}
