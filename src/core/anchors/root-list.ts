// The reviewer's list of roots: everything said about a case, brought to one entry or to a conflict.
import { groupBy, isDefined, unique } from "../../base/collections.ts";
import { listOf, quote } from "../../base/text.ts";
import { anchors, type GivenRoot } from "./root.ts";
import { type ArrivedManifest, type SignedRoots, signedRoot } from "./signed-roots.ts";

export interface Conflict {
  kind: "conflicting-roots";
  case_id: string;
  inputs: string[];
  message: string;
}

export interface Entry {
  /** Undefined for a root that was given without a case id. */
  caseId: string | undefined;
  /** The root to judge the case by. Undefined after a conflict, or if it has only signed manifests and none is accepted. */
  given: GivenRoot | undefined;
  /** The reviewer's own record of the case, by which a missing bundle is reported. */
  listed: GivenRoot | undefined;
  conflict: Conflict | undefined;
  /** Why what was given for the case anchors nothing. */
  problems: string[];
}

/** By case id. */
export type RootList = ReadonlyMap<string | undefined, Entry>;

export function rootListOf(
  roots: readonly GivenRoot[],
  signed: SignedRoots,
  targetCase: string | undefined,
): RootList {
  const signedIds = [...signed].flatMap(([caseId, all]) =>
    all.some(({ listed }) => listed) ? [caseId] : [],
  );
  const plain = groupBy(
    withCaseFilledIn(forTargetCase(roots, signedIds, targetCase), signedIds),
    ({ caseId }) => caseId,
  );
  const isWanted = (caseId: string | undefined): boolean =>
    targetCase === undefined || caseId === targetCase || plain.has(caseId);
  const caseIds = unique([...plain.keys(), ...[...signed.keys()].filter(isWanted)]);
  const vouchedIds = new Set([
    ...roots.filter(anchors).map(({ caseId }) => caseId),
    ...signedIds,
    targetCase,
  ]);
  return new Map(
    caseIds.map((caseId) => {
      const own = plain.get(caseId) ?? [];
      // If our root got its case id only from a record of the sender's, that id is taken away again.
      const entryId = own.some(anchors) && !vouchedIds.has(caseId) ? undefined : caseId;
      const named = own.map((given) => ({ ...given, caseId: entryId }));
      return [entryId, entryOf(entryId, named, signed.get(entryId) ?? [])];
    }),
  );
}

/** A reviewer who names one case is looking it up in their list, and expects no bundle for the rest. */
function forTargetCase(
  roots: readonly GivenRoot[],
  signedIds: readonly (string | undefined)[],
  targetCase: string | undefined,
): readonly GivenRoot[] {
  if (targetCase === undefined) return roots;
  const own = roots
    .filter(({ caseId = targetCase }) => caseId === targetCase)
    .map((given) => ({ ...given, caseId: targetCase }));
  return own.length > 0 || signedIds.includes(targetCase) ? own : roots;
}

/**
 * A root given without a case id belongs to the only case listed, so that the two can conflict.
 * A trust file is kept for many reviews, and does not count as such a list.
 */
function withCaseFilledIn(
  roots: readonly GivenRoot[],
  signedIds: readonly (string | undefined)[],
): readonly GivenRoot[] {
  const plainIds = unique(roots.flatMap(({ caseId, standing }) => (standing ? [] : (caseId ?? []))));
  const [caseId, another] = plainIds.length > 0 ? plainIds : signedIds;
  return another === undefined ? roots.map((given) => ({ ...given, caseId: given.caseId ?? caseId })) : roots;
}

export function entryOf(
  caseId: string | undefined,
  plain: readonly GivenRoot[],
  manifests: readonly ArrivedManifest[],
): Entry {
  const anchoring = manifests.filter(({ shortfall }) => !shortfall).map(signedRoot);
  const trusted = [...plain.filter(anchors), ...anchoring];
  // What the sender says can neither contradict nor add to what the reviewer trusts.
  const records = trusted.length > 0 ? trusted : plain;
  // A preserver who signed two roots for one case is in conflict, even if only one was witnessed.
  const preserved = manifests.filter((manifest) => manifest.preserved).map(signedRoot);
  const conflict = conflictAmong(caseId, records) ?? conflictAmong(caseId, preserved);
  if (conflict)
    return { caseId, given: undefined, listed: undefined, conflict, problems: [conflict.message] };
  const ownManifests = manifests.filter(({ listed }) => listed);
  const ownManifest = ownManifests.find(({ shortfall }) => !shortfall) ?? ownManifests[0];
  return {
    caseId,
    given: merged(records),
    listed: merged(plain.filter(anchors)) ?? (ownManifest && signedRoot(ownManifest)),
    conflict: undefined,
    problems: manifests.flatMap(({ record, shortfall }) =>
      shortfall ? [`The manifest ${record.source} anchors nothing: ${shortfall}.`] : [],
    ),
  };
}

const DETAILS: readonly [string, (given: GivenRoot) => string | undefined][] = [
  ["roots", ({ root }: GivenRoot): string => root],
  ["profiles", ({ profileId }: GivenRoot): string | undefined => profileId],
  ["profile digests", ({ profileSha256 }: GivenRoot): string | undefined => profileSha256],
  [
    "envelope hashes",
    ({ envelopeHashes }: GivenRoot): string | undefined =>
      envelopeHashes && JSON.stringify([...envelopeHashes].sort()),
  ],
];

function conflictAmong(caseId: string | undefined, records: readonly GivenRoot[]): Conflict | undefined {
  if (records.length < 2) return undefined;
  const differing = DETAILS.find(([, detail]) => unique(records.map(detail).filter(isDefined)).length > 1);
  if (!differing) return undefined;
  const inputs = unique(records.map(({ source }) => source));
  const subject = caseId === undefined ? "one case" : `case ${quote(caseId)}`;
  const message = `${listOf(inputs.map(quote))} give different ${differing[0]} for ${subject}. They conflict, so none is used until that is settled.`;
  return { kind: "conflicting-roots", case_id: caseId ?? "", inputs, message };
}

/** Combines records that agree, keeping every detail that any of them states. */
function merged(records: readonly GivenRoot[]): GivenRoot | undefined {
  const [first] = records;
  const stated = <K extends keyof GivenRoot>(name: K): GivenRoot[K] | undefined =>
    records.map((record) => record[name]).find(isDefined);
  return (
    first && {
      ...first,
      profileId: stated("profileId"),
      profileSha256: stated("profileSha256"),
      envelopeHashes: stated("envelopeHashes"),
      standing: records.every(({ standing }) => standing),
    }
  );
}
