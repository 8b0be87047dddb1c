// Trust as a saved review keeps it: what was used, and never the files, which may hold secrets.

import { base64url } from "jose";
import * as v from "valibot";
import { unique } from "../base/collections.ts";
import { fromUtf8 } from "../base/text.ts";
import { digestField } from "../core/anchors/fields.ts";
import { type KeyEntry, keySchema, trustedKey } from "../core/anchors/keys.ts";
import type { RootRecord } from "../core/anchors/root.ts";
import { readSignedManifest } from "../core/anchors/signed-manifest.ts";
import { BUILT_IN_PROFILES } from "../core/rules/profile/built-in.ts";
import type { Profile } from "../core/rules/profile/profile.ts";
import { readProfile } from "../core/rules/profile/read.ts";
import type { Rulebook } from "../core/rules/rulebook.ts";
import { readCertificates } from "../crypto/certificate.ts";
import { fromBase64Url } from "../crypto/jwk.ts";
import { parseJson } from "../json/read.ts";
import { writeJson } from "../json/write.ts";
import { ORIGIN_WORDS } from "../report/outcome.ts";
import { auditSchema } from "./audit-settings.ts";
import { bodySchema } from "./body.ts";
import { restoreRecords, savedRecordsSchema, saveRecords } from "./party-records.ts";
import type { Trust } from "./resolve.ts";
import { readRulebook } from "./rulebook/read.ts";
import { SETTING_NAMES, SETTINGS, settingsIn } from "./settings.ts";
import type { StatedTrust } from "./stated.ts";
import { restoreTable, savedTableSchema, saveTable } from "./tables/given.ts";

const SAVED_SETTINGS = SETTING_NAMES.flatMap((name) => {
  const { recordedAs, savedAs = recordedAs } = SETTINGS[name];
  return savedAs === undefined ? [] : [{ name, savedAs }];
});

const maybeText = v.optional(v.string());

/** A file's own text, because its digest or signature is over the file as written. */
const fileTexts = v.optional(v.array(v.object({ source: v.string(), text: v.string() })), []);

export const savedTrustSchema = v.object({
  ...(Object.fromEntries(SAVED_SETTINGS.map(({ savedAs }) => [savedAs, maybeText])) as {
    case_id: typeof maybeText;
  }),
  /** In older reviews, it stood for both `expected_card_issuer` and `expected_authority`. */
  expected_issuer: maybeText,
  roots: v.array(
    v.object({
      case_merkle_root: digestField,
      case_id: maybeText,
      profile_id: maybeText,
      profile_sha256: v.optional(digestField),
      envelope_hashes: v.optional(v.array(v.tuple([v.string(), v.string()]))),
      extends: v.optional(v.array(digestField)),
      standing: v.optional(v.boolean()),
      columns: v.optional(v.array(v.tuple([v.string(), v.string()]))),
      source: v.string(),
      origin: v.picklist(Object.keys(ORIGIN_WORDS) as (keyof typeof ORIGIN_WORDS)[]),
    }),
  ),
  profiles: fileTexts,
  rulebooks: fileTexts,
  tables: v.optional(v.array(savedTableSchema), []),
  chosen_profile: v.optional(digestField),
  keys: v.optional(v.array(v.object({ ...keySchema.entries, source: v.string() })), []),
  /** Those that came as trust. The ones that came as evidence are kept with it. */
  signed_manifests: fileTexts,
  witness_threshold: v.optional(v.number()),
  /** Each certificate's DER, in base64url. */
  authorities: v.optional(v.array(v.string()), []),
  party_records: v.optional(v.array(savedRecordsSchema), []),
  unconfirmed_parties: v.optional(v.array(v.string()), []),
  audit: v.optional(auditSchema),
  bodies: v.optional(v.array(bodySchema), []),
});

export type SavedTrust = v.InferOutput<typeof savedTrustSchema>;

/** Whoever rewrote a review could add the key that vouches for it, so a review holds no reviewer's key. */
function travels({ role }: KeyEntry): boolean {
  return role !== "reviewer";
}

export function fileTextOf({ source, document }: Profile | Rulebook): SavedTrust["profiles"][number] {
  return { source, text: fromUtf8(writeJson(document)) };
}

/** Of a list's other columns, which may name patients, only those under `keptHeadings` are saved. */
export function saveTrust(trust: Trust, keptHeadings: readonly string[] = []): SavedTrust {
  const keptOf = ({ columns = [] }: RootRecord): [string, string][] | undefined => {
    const kept = columns.filter(([heading]) => keptHeadings.includes(heading));
    return kept.length > 0 ? kept.map(([heading, value]) => [heading, value]) : undefined;
  };
  return {
    roots: trust.roots.map((given) => ({
      case_merkle_root: given.root,
      case_id: given.caseId,
      profile_id: given.profileId,
      profile_sha256: given.profileSha256,
      envelope_hashes: given.envelopeHashes && [...given.envelopeHashes],
      extends: given.extends && [...given.extends],
      standing: given.standing,
      columns: keptOf(given),
      source: given.source,
      origin: given.origin,
    })),
    profiles: trust.profiles.available
      .filter((profile) => !BUILT_IN_PROFILES.includes(profile))
      .map(fileTextOf),
    rulebooks: trust.rulebooks.map(fileTextOf),
    tables: trust.tables.map(saveTable),
    chosen_profile: trust.profiles.chosen?.digest,
    keys: trust.keys.filter(travels).map(({ fingerprint: _, ...key }) => key),
    signed_manifests: trust.signedManifests.map(({ jws, record }) => ({
      source: record.source,
      text: JSON.stringify(jws),
    })),
    witness_threshold: trust.witnessThreshold,
    authorities: unique(trust.authorities.map(({ der }) => base64url.encode(der))),
    party_records: trust.partyRecords.map((records) => saveRecords(records)),
    unconfirmed_parties: trust.unconfirmedParties,
    audit: trust.audit,
    bodies: trust.bodies,
    ...Object.fromEntries(SAVED_SETTINGS.map(({ name, savedAs }) => [savedAs, trust[name]])),
  };
}

/** Without the reviews that it has passed through since, which would grow with every save. */
function firstSource(source: string): string {
  return source.split(", kept in ")[0] as string;
}

/** `review` is the name of the file that kept it. */
export function restoreTrust(saved: SavedTrust, review: string): StatedTrust {
  return {
    roots: saved.roots.map((root) => ({
      root: root.case_merkle_root,
      caseId: root.case_id,
      profileId: root.profile_id,
      profileSha256: root.profile_sha256,
      envelopeHashes: root.envelope_hashes && new Map(root.envelope_hashes),
      extends: root.extends,
      standing: root.standing,
      columns: root.columns,
      source: `${firstSource(root.source)}, kept in ${review} as from ${ORIGIN_WORDS[root.origin]}`,
      // Anyone can write a review, so its word on an origin counts only where that weakens the root.
      origin: root.origin === "sender" ? "sender" : undefined,
    })),
    profiles: saved.profiles.map(({ source, text }) => readProfile(parseJson(text), source)),
    rulebooks: saved.rulebooks.map(({ source, text }) => readRulebook(parseJson(text), source)),
    tables: saved.tables.map(restoreTable),
    chosenProfile: saved.chosen_profile,
    keys: saved.keys
      .filter(travels)
      .map(({ source, ...key }) => trustedKey(key, `${firstSource(source)}, kept in ${review}`)),
    signedManifests: saved.signed_manifests.map(({ source, text }) =>
      readSignedManifest(parseJson(text), source),
    ),
    witnessThreshold: saved.witness_threshold,
    authorities: saved.authorities.flatMap(
      (der) => readCertificates(fromBase64Url(der) ?? new Uint8Array()) ?? [],
    ),
    partyRecords: saved.party_records.map(restoreRecords),
    unconfirmedParties: saved.unconfirmed_parties,
    audit: saved.audit,
    bodies: saved.bodies,
    expectedCardIssuer: saved.expected_issuer,
    expectedAuthority: saved.expected_issuer,
    ...settingsIn(
      Object.fromEntries(SAVED_SETTINGS.map(({ name, savedAs }) => [name, saved[savedAs as "case_id"]])),
    ),
  };
}
