// Which root goes with which bundle.
import { groupBy, isDefined, unique } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import type { Bundle } from "../evidence/case/bundle.ts";
import type { Discrepancy } from "../result/report.ts";
import { anchors, type GivenRoot } from "../trust/root.ts";
import type { JudgedManifest } from "../trust/signed-manifest.ts";
import { type SignedRoots, signedListings, signedRoot } from "./signed-roots.ts";
import type { Trust } from "./trust-door.ts";

/** A bundle or a disclosure: anything that says which case it is from. */
export interface Pairable {
  id: string;
  bundle: Pick<Bundle, "inputs" | "majorityCaseId">;
}

export type Pair<S extends Pairable = Pairable> = S & {
  /** Its entry in the reviewer's own list, for reconciling. It may be a signed manifest that anchors nothing. */
  listedAs: GivenRoot | undefined;
  /** That entry together with any signed manifest: the root to judge it by. */
  given: GivenRoot | undefined;
  /** The reviewer's target case, where it is meant for this bundle. */
  caseId: string | undefined;
  /** Why the signed manifests for its case anchor nothing. */
  shortfalls: string[];
};

export interface Pairing<S extends Pairable = Pairable> {
  pairs: Pair<S>[];
  /** One for each case that the reviewer listed, less those in conflict. */
  listed: GivenRoot[];
  conflicts: Discrepancy[];
}

type Listings = ReadonlyMap<string | undefined, GivenRoot>;

export function pairWithRoots<S extends Pairable>(
  submissions: readonly S[],
  trust: Trust,
  signed: SignedRoots,
): Pairing<S> {
  const { roots, listings } = narrowedToTarget(trust, signedListings(signed));
  const { listed, conflicts } = oneRootPerCase(roots);
  const byCase = new Map(listed.map((given) => [given.caseId, given]));
  const oneCase = unique(submissions.map(({ bundle }) => bundle.majorityCaseId)).length === 1;
  // With part of a list unread or in conflict, its one remaining root may be for another case.
  const alwaysPair =
    submissions.length === 1 &&
    listed.length === 1 &&
    [...listings.keys()].every((caseId) => byCase.has(caseId)) &&
    conflicts.length === 0 &&
    !trust.incomplete;
  const answered = new Set<string | undefined>();
  const disputed = new Set(conflicts.map((conflict) => conflict.case_id));
  const pairs = submissions.map((submission): Pair<S> => {
    const committed = submission.bundle.majorityCaseId;
    const caseId = oneCase || committed === trust.caseId ? trust.caseId : undefined;
    const inConflict = disputed.has(caseId ?? committed ?? "") || disputed.has("");
    const listedAs = alwaysPair
      ? listed[0]
      : (byCase.get(caseId ?? committed) ?? (oneCase && !inConflict ? byCase.get(undefined) : undefined));
    // A signed manifest speaks only for the case that it names.
    const named = caseId ?? listedAs?.caseId ?? committed;
    answered.add(named);
    const manifests = inConflict ? [] : (signed.get(named) ?? []);
    const { given, conflict } = withSigned(listedAs, manifests);
    if (conflict && !conflicts.some(({ message }) => message === conflict.message)) conflicts.push(conflict);
    const shortfalls = conflict
      ? [conflict.message]
      : manifests.flatMap(({ record, shortfall }) =>
          shortfall ? [`The manifest ${record.source} anchors nothing: ${shortfall}.`] : [],
        );
    const entry = anchors(listedAs) ? listedAs : (listings.get(named) ?? listedAs);
    return { ...submission, caseId, listedAs: entry, given, shortfalls };
  });
  for (const [caseId, manifests] of signed) {
    if (answered.has(caseId) || disputed.has(caseId ?? "")) continue;
    const { conflict } = withSigned(byCase.get(caseId), manifests);
    if (!conflict) continue;
    conflicts.push(conflict);
    disputed.add(conflict.case_id);
  }
  // A case that has a plain entry too, or was paired with a bare root, is listed only once.
  const paired = new Set(pairs.map(({ listedAs }) => listedAs));
  const signedOnly = [...listings.values()].filter(
    (entry) => paired.has(entry) || !(answered.has(entry.caseId) || anchors(byCase.get(entry.caseId))),
  );
  return {
    pairs,
    listed: [...listed, ...signedOnly].filter(({ caseId = "" }) => !disputed.has(caseId)),
    conflicts,
  };
}

/** A preserver who signed two roots for one case is in conflict, even if only one was witnessed. */
function withSigned(
  listedAs: GivenRoot | undefined,
  manifests: readonly JudgedManifest[],
): { given?: GivenRoot; conflict?: Discrepancy } {
  const own = listedAs ? [listedAs] : [];
  const anchoring = manifests.filter(({ shortfall }) => !shortfall).map(signedRoot);
  const [conflict] = [
    manifests.filter(({ preserved }) => preserved).map(signedRoot),
    [...own, ...anchoring],
  ].flatMap((roots) => oneRootPerCase(roots).conflicts);
  return conflict
    ? { conflict }
    : { given: anchoring.length > 0 ? oneRootPerCase([...own, ...anchoring]).listed[0] : listedAs };
}

/** A reviewer who names one case is looking it up in their list, and expects no bundle for the rest. */
function narrowedToTarget(
  { roots, caseId }: Trust,
  listings: Listings,
): { roots: GivenRoot[]; listings: Listings } {
  if (caseId === undefined) return { roots, listings };
  const own = roots
    .filter((given) => (given.caseId ?? caseId) === caseId)
    .map((given) => ({ ...given, caseId }));
  return own.length > 0 || listings.has(caseId)
    ? { roots: own, listings: new Map([...listings].filter(([listedId]) => listedId === caseId)) }
    : { roots, listings };
}

function oneRootPerCase(roots: readonly GivenRoot[]): Omit<Pairing, "pairs"> {
  const listed: GivenRoot[] = [];
  const conflicts: Discrepancy[] = [];
  const vouchedIds = new Set(roots.filter(anchors).map(({ caseId }) => caseId));
  for (const [caseId, all] of groupBy(withCaseFilledIn(roots), (given) => given.caseId)) {
    // What the sender says can neither contradict nor add to the reviewer's own records.
    const [first = all[0], ...others] = all.some(anchors) ? all.filter(anchors) : all;
    const differing = DETAILS.find(
      ([, detail]) => unique([first, ...others].map(detail).filter(isDefined)).length > 1,
    );
    const isSendersId = anchors(first) && !vouchedIds.has(caseId);
    if (!differing)
      listed.push({ ...others.reduce(merged, first), caseId: isSendersId ? undefined : caseId });
    else {
      const inputs = unique([first, ...others].map(({ source }) => source));
      const subject = caseId === undefined ? "one case" : `case ${quote(caseId)}`;
      const message = `${listOf(inputs.map(quote))} give different ${differing[0]} for ${subject}. They conflict, so none is used until that is settled.`;
      conflicts.push({ kind: "conflicting-roots", case_id: caseId ?? "", inputs, message });
    }
  }
  return { listed, conflicts };
}

/** A bare root beside the roots of a single case is a second word on that case. */
function withCaseFilledIn(roots: readonly GivenRoot[]): readonly GivenRoot[] {
  const [caseId, another] = unique(roots.map((given) => given.caseId).filter(isDefined));
  return another === undefined ? roots.map((given) => ({ ...given, caseId })) : roots;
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

/** Records that agree add up, so that the strictest of them holds. */
function merged(first: GivenRoot, other: GivenRoot): GivenRoot {
  return {
    ...first,
    profileId: first.profileId ?? other.profileId,
    profileSha256: first.profileSha256 ?? other.profileSha256,
    envelopeHashes: first.envelopeHashes ?? other.envelopeHashes,
  };
}
