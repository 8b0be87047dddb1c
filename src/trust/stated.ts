// Everything that a reviewer can trust, as one source states it. Files, flags, forms and saved reviews
// are all read into this one shape, and each member is declared once, in MEMBERS.

import { unique, uniqueBy } from "../base/collections.ts";
import { count, listOf, quote, shortHash } from "../base/text.ts";
import { type TrustedKey, trustedKey } from "../core/anchors/keys.ts";
import type { RootRecord } from "../core/anchors/root.ts";
import type { SignedManifest } from "../core/anchors/signed-manifest.ts";
import type { Profile } from "../core/rules/profile/profile.ts";
import type { Rulebook } from "../core/rules/rulebook.ts";
import type { Certificate } from "../crypto/certificate.ts";
import type { InputProblem, Origin, TrustRecord } from "../report/report.ts";
import type { AuditSettings } from "./audit-settings.ts";
import type { Body } from "./body.ts";
import type { PartyRecords } from "./party-records.ts";
import { SETTING_NAMES, SETTINGS, type Settings } from "./settings.ts";
import { distinctTables, type GivenTable } from "./tables/given.ts";
import { rootsOf, type TrustFile } from "./trust-file.ts";

export interface HmacKey {
  key: Uint8Array;
  source: string;
  /** The one .sdd folder that it is for, by its path or its id. Without this, it is tried on every folder. */
  folder?: { path?: string; id?: string };
}

export interface StatedTrust extends Settings {
  /** A root takes the origin of its source, unless it has one of its own. */
  roots?: (RootRecord & { origin?: Origin })[];
  keys?: TrustedKey[];
  /** They are used, and never shown, saved or exported. */
  hmacKeys?: HmacKey[];
  bodies?: Body[];
  profiles?: Profile[];
  /** An id or a digest. */
  chosenProfile?: string;
  rulebooks?: Rulebook[];
  tables?: GivenTable[];
  witnessThreshold?: number;
  /** Certificates, which are trusted for time-stamps and for nothing else. */
  authorities?: Certificate[];
  partyRecords?: PartyRecords[];
  /** The parties that keep no key. */
  unconfirmedParties?: string[];
  audit?: AuditSettings;
  /** These count by their signatures alone, whoever handed them over. */
  signedManifests?: SignedManifest[];
  /** Rows that could not be read, with the case that each names. They are errors only once the source is used. */
  badRows?: (InputProblem & { caseId?: string })[];
}

interface Member<T> {
  /** `values` are those of the sources that state the member, in order. */
  merge: (values: [T, ...T[]]) => T;
  /** What the report says of it. */
  records?: (value: T) => TrustRecord[];
  /** Each completes "It gives …", when the member is on offer. */
  labels?: (value: T) => string[];
}

type Members = { [Name in keyof StatedTrust]-?: Member<NonNullable<StatedTrust[Name]>> };

const addUp = <T>(lists: T[][]): T[] => lists.flat();
const first = <T>([value]: [T, ...T[]]): T => value;
const record = (kind: string, value: string, source: string): TrustRecord => ({ kind, value, source });
const byReviewer = (kind: string, value: string): TrustRecord[] => [record(kind, value, "the reviewer")];
const counted = (singular: string, plural?: string) => (all: readonly unknown[]) =>
  all.length > 0 ? [count(all.length, singular, plural)] : [];

export function hmacKeyRecord({ source }: HmacKey): TrustRecord {
  return { kind: "hmac-key", value: "withheld", source };
}

export function bodyRecord({ seq, sha256, source }: Body): TrustRecord {
  return { kind: "body", value: sha256, source: `${source}, for message ${seq}` };
}

function settingMember(name: keyof Settings): Member<string> {
  const { recordedAs, label } = SETTINGS[name];
  return {
    merge: first,
    records: (value) => (recordedAs ? byReviewer(recordedAs, value) : []),
    labels: (value) => (label ? [label(value)] : []),
  };
}

/** In the order of the report's trust records. */
const MEMBERS: Members = {
  roots: {
    merge: addUp,
    records: (roots) =>
      roots.map(({ root, source, origin, caseId }) => ({
        kind: "root",
        value: root,
        source,
        origin,
        ...(caseId !== undefined && { case_id: caseId }),
      })),
    labels(roots): string[] {
      const all = unique(roots.map(({ root }) => root));
      const [only] = roots;
      if (!only || all.length > 1) return counted("root")(all);
      const ofCase = only.caseId === undefined ? "" : ` for case ${quote(only.caseId)}`;
      return [`the root ${shortHash(only.root)}${ofCase}`];
    },
  },
  keys: {
    merge: addUp,
    records: (keys) =>
      keys.map(({ role, fingerprint, source }) => record(`${role}-key`, fingerprint, source)),
    labels: counted("public key"),
  },
  authorities: {
    merge: addUp,
    records: (all) => all.map(({ fingerprint, name }) => record("time-stamp-authority", fingerprint, name)),
    labels: counted("certificate for time-stamps", "certificates for time-stamps"),
  },
  partyRecords: {
    merge: (lists) => uniqueBy(lists.flat(), ({ party, sha256 }) => `${sha256} ${party}`),
    records: (all) =>
      all.map(({ party, source, sha256 }) => record("party-records", sha256, `${source}, from ${party}`)),
    labels: (all) => unique(all.map(({ party }) => `the records of ${quote(party)}`)),
  },
  unconfirmedParties: {
    merge: (lists) => unique(lists.flat()),
    records: (names) => names.flatMap((name) => byReviewer("unconfirmed-party", name)),
    labels: (names) => names.map((name) => `leave to take ${quote(name)} on the sealer's word`),
  },
  hmacKeys: { merge: addUp, records: (keys) => keys.map(hmacKeyRecord) },
  bodies: {
    merge: addUp,
    records: (bodies) => bodies.map(bodyRecord),
    labels: counted("message body", "message bodies"),
  },
  profiles: {
    merge: addUp,
    records: (profiles) => profiles.map(({ digest, source }) => record("profile", digest, source)),
    labels: (profiles) => profiles.map(({ id, digest }) => `the profile ${quote(id)} (${shortHash(digest)})`),
  },
  rulebooks: {
    // The same rulebook given twice is one.
    merge: (lists) => uniqueBy(lists.flat(), ({ digest }) => digest),
    records: (rulebooks) => rulebooks.map(({ digest, source }) => record("rulebook", digest, source)),
    labels: (rulebooks) =>
      rulebooks.map(({ id, digest }) => `the rulebook ${quote(id)} (${shortHash(digest)})`),
  },
  tables: {
    merge: (lists) => distinctTables(lists.flat()),
    records: (tables) =>
      uniqueBy(tables, ({ name, sha256 }) => `${sha256} ${name}`).map(({ name, source, sha256 }) =>
        record("table", sha256, `${source}, as ${name}`),
      ),
    labels: (tables) => unique(tables.map(({ name }) => `the table ${quote(name)}`)),
  },
  chosenProfile: {
    merge: first,
    records: (digest) => byReviewer("chosen-profile", digest),
    labels: () => ["a choice of profile"],
  },
  ...(Object.fromEntries(SETTING_NAMES.map((name) => [name, settingMember(name)])) as Pick<
    Members,
    keyof Settings
  >),
  witnessThreshold: {
    merge: (thresholds) => Math.max(...thresholds),
    records: (threshold) => byReviewer("witness_threshold", String(threshold)),
  },
  audit: {
    // For each of its members, the first source counts.
    merge: (all) => Object.assign({}, ...all.toReversed()),
    records: (audit) => (Object.keys(audit).length > 0 ? byReviewer("audit", JSON.stringify(audit)) : []),
    labels: (audit) => (Object.keys(audit).length > 0 ? ["inputs to the protocol audit"] : []),
  },
  signedManifests: { merge: addUp },
  badRows: { merge: addUp },
};

const ENTRIES = Object.entries(MEMBERS) as [keyof StatedTrust, Member<unknown>][];

export function mergeTrust(sources: readonly StatedTrust[]): StatedTrust {
  return Object.fromEntries(
    ENTRIES.flatMap(([name, { merge }]) => {
      const [value, ...others] = sources
        .map((source) => source[name])
        .filter((one) => one !== undefined && one !== "");
      return value === undefined ? [] : [[name, merge([value, ...others])]];
    }),
  );
}

export function recordsOf(trust: StatedTrust): TrustRecord[] {
  return ENTRIES.flatMap(([name, { records }]) =>
    trust[name] === undefined ? [] : (records?.(trust[name]) ?? []),
  );
}

/** A long offer is cut short, so what matters most is named first. */
const NAMED_FIRST = ["roots", "profiles", "rulebooks", "tables", "keys", "audit"] as const;

/** Empty when it gives nothing worth offering. */
export function describeTrust(trust: StatedTrust): string {
  const names = unique<keyof StatedTrust>([...NAMED_FIRST, ...ENTRIES.map(([name]) => name)]);
  const labels = names.flatMap((name) =>
    trust[name] === undefined ? [] : ((MEMBERS[name] as Member<unknown>).labels?.(trust[name]) ?? []),
  );
  return listOf(labels, 6);
}

export function statedIn(file: TrustFile, name: string): StatedTrust {
  return {
    roots: rootsOf(file, name),
    keys: file.keys?.map((key) => trustedKey(key, name)),
    asOf: file.as_of,
    sealedBefore: file.sealed_before,
    unconfirmedParties: file.unconfirmed_parties,
    witnessThreshold: file.witness_threshold,
    audit: file.audit,
  };
}
