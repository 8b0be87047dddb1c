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

/** By the root of an edition: the roots of those before it, as an open bundle shows them. */
export type Lineages = ReadonlyMap<string, readonly string[]>;

export function rootListOf(
  roots: readonly GivenRoot[],
  signed: SignedRoots,
  targetCase: string | undefined,
  lineages: Lineages,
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
      return [entryId, entryOf(entryId, named, signed.get(entryId) ?? [], lineages)];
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
  lineages: Lineages,
): Entry {
  const anchoring = manifests.filter(({ shortfall }) => !shortfall).map(signedRoot);
  const trusted = [...plain.filter(anchors), ...anchoring];
  // What the sender says can neither contradict nor add to what the reviewer trusts.
  const records = trusted.length > 0 ? trusted : plain;
  // A preserver who signed two roots for one case is in conflict, even if only one was witnessed.
  const preserved = manifests.filter((manifest) => manifest.preserved).map(signedRoot);
  const conflict = conflictAmong(caseId, records, lineages) ?? conflictAmong(caseId, preserved, lineages);
  if (conflict)
    return { caseId, given: undefined, listed: undefined, conflict, problems: [conflict.message] };
  const ownManifests = manifests.filter(({ listed }) => listed);
  const ownManifest = ownManifests.find(({ shortfall }) => !shortfall) ?? ownManifests[0];
  return {
    caseId,
    given: merged(records, lineages),
    listed: merged(plain.filter(anchors), lineages) ?? (ownManifest && signedRoot(ownManifest)),
    conflict: undefined,
    problems: manifests.flatMap(({ record, shortfall }) =>
      shortfall ? [`The manifest ${record.source} anchors nothing: ${shortfall}.`] : [],
    ),
  };
}

/** The records of the latest edition, and those of the editions that it extends. */
function byEdition(records: readonly GivenRoot[], lineages: Lineages): [GivenRoot[], GivenRoot[]] {
  const extended = new Set(
    records.flatMap((one) => [...(one.extends ?? []), ...(lineages.get(one.root) ?? [])]),
  );
  const latest = records.filter(({ root }) => !extended.has(root));
  // Manifests that each claim to extend the other have no latest.
  return latest.length > 0 ? [latest, records.filter(({ root }) => extended.has(root))] : [[...records], []];
}

function conflictAmong(
  caseId: string | undefined,
  records: readonly GivenRoot[],
  lineages: Lineages,
): Conflict | undefined {
  if (records.length < 2) return undefined;
  const [latest] = byEdition(records, lineages);
  const stated = Object.entries({
    roots: latest.map(({ root }) => root),
    profiles: records.map(({ profileId }) => profileId),
    "profile digests": records.map(({ profileSha256 }) => profileSha256),
    "envelope hashes": latest.map(
      ({ envelopeHashes }) => envelopeHashes && JSON.stringify([...envelopeHashes].sort()),
    ),
  });
  const [differing] = stated.find(([, values]) => unique(values.filter(isDefined)).length > 1) ?? [];
  if (!differing) return undefined;
  const inputs = unique(records.map(({ source }) => source));
  const subject = caseId === undefined ? "one case" : `case ${quote(caseId)}`;
  const hint = differing === "roots" ? " If they are of its editions, open the latest edition." : "";
  const message = `${listOf(inputs.map(quote))} give different ${differing} for ${subject}. They conflict, so none is used until that is settled.${hint}`;
  return { kind: "conflicting-roots", case_id: caseId ?? "", inputs, message };
}

/** Combines records that agree, keeping every detail that any of them states. */
function merged(records: readonly GivenRoot[], lineages: Lineages): GivenRoot | undefined {
  const [latest, earlier] = byEdition(records, lineages);
  const [first] = latest;
  // What was recorded of an earlier edition comes last, so that a later manifest cannot replace it.
  const pinning = [...latest, ...earlier].flatMap(({ envelopeHashes }) => envelopeHashes ?? []);
  const extended = unique([
    ...earlier.map(({ root }) => root),
    ...records.flatMap((one) => one.extends ?? []),
  ]);
  return (
    first && {
      ...first,
      profileId: records.map(({ profileId }) => profileId).find(isDefined),
      profileSha256: records.map(({ profileSha256 }) => profileSha256).find(isDefined),
      envelopeHashes: pinning.length > 1 ? new Map(pinning.flatMap((hashes) => [...hashes])) : pinning[0],
      extends: extended.filter((root) => root !== first.root),
      standing: records.every(({ standing }) => standing),
    }
  );
}
