// Turns what each source states into the trust that a run judges by.

import { groupBy, unique, uniqueBy } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import { keyName, type TrustedKey } from "../core/anchors/keys.ts";
import type { GivenRoot } from "../core/anchors/root.ts";
import { BUILT_IN_PROFILES } from "../core/rules/profile/built-in.ts";
import { findProfile, type Profile, type TrustedProfiles } from "../core/rules/profile/profile.ts";
import type { References } from "../core/rules/reference.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { Origin, TrustRecord } from "../report/report.ts";
import type { Settings } from "./settings.ts";
import { mergeTrust, recordsOf, type StatedTrust } from "./stated.ts";
import { referencesOf } from "./tables/references.ts";

/** What was stated, and the reviewer's word on who it came from. */
export interface TrustSource {
  origin: Origin;
  stated: StatedTrust;
}

/** The members that a run always has, as they are when no source states them. */
const UNSTATED = {
  keys: [],
  rulebooks: [],
  tables: [],
  hmacKeys: [],
  bodies: [],
  signedManifests: [],
  audit: {},
  badRows: [],
  authorities: [],
  partyRecords: [],
  unconfirmedParties: [],
} satisfies StatedTrust;

export interface Trust extends Settings, Required<Pick<StatedTrust, keyof typeof UNSTATED>> {
  /** Not all of them anchor: those of the sender are only compared. */
  roots: GivenRoot[];
  profiles: TrustedProfiles;
  references: References;
  /** A profile that the reviewer chose, a rulebook that they gave or a table that it needs cannot be had. No case may be judged without it. */
  lacksRules: boolean;
  witnessThreshold: number | undefined;
  asOf: string | undefined;
  records: TrustRecord[];
}

export function resolveTrust(sources: readonly TrustSource[], diagnostics: Diagnostics): Trust {
  const stated = mergeTrust(sources.map(usablePartOf));
  for (const { input, message } of stated.badRows ?? []) diagnostics.error(input, message);
  const profiles = profilesOf(stated, diagnostics);
  const keys = withOneRole(stated.keys ?? [], diagnostics);
  const references = referencesOf(stated.rulebooks ?? [], stated.tables ?? [], diagnostics);
  return {
    asOf: undefined,
    witnessThreshold: undefined,
    ...structuredClone(UNSTATED),
    ...stated,
    // By digest, because a saved review may be reopened beside another version with the same id.
    preferredProfile: profiles.preferred?.digest,
    roots: sources.flatMap(rootsFrom),
    keys,
    profiles,
    references: references ?? new Map(),
    lacksRules:
      !references ||
      (stated.chosenProfile !== undefined && !profiles.chosen) ||
      (stated.preferredProfile !== undefined && !profiles.preferred),
    records: recordsOf({
      ...stated,
      keys,
      chosenProfile: profiles.chosen?.digest,
      preferredProfile: profiles.preferred?.digest,
    }),
  };
}

/** Of what the sender states, only roots are kept, to compare, and unreadable rows, to report. */
function usablePartOf(source: TrustSource): StatedTrust {
  const { origin, stated } = source;
  return { ...(origin === "sender" ? { badRows: stated.badRows } : stated), roots: rootsFrom(source) };
}

function rootsFrom({ origin, stated: { roots = [] } }: TrustSource): GivenRoot[] {
  return roots.map((root) => ({ ...root, origin: root.origin ?? origin }));
}

function profilesOf(
  { profiles = [], chosenProfile, preferredProfile }: StatedTrust,
  diagnostics: Diagnostics,
): TrustedProfiles {
  const available = uniqueBy([...BUILT_IN_PROFILES, ...profiles], ({ digest }) => digest);
  const named = (name: string | undefined): Profile | undefined => {
    try {
      return name === undefined ? undefined : findProfile(available, name);
    } catch (error) {
      return diagnostics.record("profile", error);
    }
  };
  return { available, chosen: named(chosenProfile), preferred: named(preferredProfile) };
}

/** A key that is given two roles is not used, with the one exception below. */
function withOneRole(keys: readonly TrustedKey[], diagnostics: Diagnostics): TrustedKey[] {
  return [...groupBy(keys, ({ fingerprint }) => fingerprint).values()].flatMap((same) => {
    const roles = unique(same.map(({ role }) => role));
    // The reference producer of Task Evidence signs its records and its log with one key.
    if (roles.length === 1 || roles.every((role) => role === "task-producer" || role === "task-log"))
      return same;
    diagnostics.error(
      same[0].source,
      `The key ${quote(keyName(same[0]))} is given the roles ${listOf(roles)}. A key is trusted for one role only, so it is not used.`,
    );
    return [];
  });
}
