// Which root goes with which bundle.
import { groupBy, isDefined, unique } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import type { Bundle } from "../evidence/case/bundle.ts";
import type { Discrepancy } from "../result/report.ts";
import { anchors, type GivenRoot } from "../trust/root.ts";
import type { JudgedManifest } from "../trust/signed-manifest.ts";
import { type SignedRoots, signedRoot } from "./signed-roots.ts";
import type { Trust } from "./trust-door.ts";

/** A bundle or a disclosure: anything that says which case it is from. */
export interface Pairable {
  id: string;
  bundle: Pick<Bundle, "inputs" | "majorityCaseId">;
}

export type Pair<S extends Pairable = Pairable> = S & {
  /** Its entry in the reviewer's own list. */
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

export function pairWithRoots<S extends Pairable>(
  submissions: readonly S[],
  trust: Trust,
  signed: SignedRoots,
): Pairing<S> {
  const { listed, conflicts } = oneRootPerCase(narrowedToTarget(trust));
  const byCase = new Map(listed.map((given) => [given.caseId, given]));
  const oneCase = unique(submissions.map(({ bundle }) => bundle.majorityCaseId)).length === 1;
  // With part of a list unread or in conflict, its one remaining root may be for another case.
  const alwaysPair =
    submissions.length === 1 && listed.length === 1 && conflicts.length === 0 && !trust.incomplete;
  const disputed = new Set(conflicts.map((conflict) => conflict.case_id));
  const pairs = submissions.map((submission): Pair<S> => {
    const committed = submission.bundle.majorityCaseId;
    const caseId = oneCase || committed === trust.caseId ? trust.caseId : undefined;
    const inConflict = disputed.has(caseId ?? committed ?? "") || disputed.has("");
    const listedAs = alwaysPair
      ? listed[0]
      : (byCase.get(caseId ?? committed) ?? (oneCase && !inConflict ? byCase.get(undefined) : undefined));
    // A signed manifest speaks only for the case that it names.
    const manifests = inConflict ? [] : (signed.get(caseId ?? listedAs?.caseId ?? committed) ?? []);
    const { given, conflict } = withSigned(listedAs, manifests);
    if (conflict && !conflicts.some(({ message }) => message === conflict.message)) conflicts.push(conflict);
    const shortfalls = conflict
      ? [conflict.message]
      : manifests.flatMap(({ record, shortfall }) =>
          shortfall ? [`The manifest ${record.source} anchors nothing: ${shortfall}.`] : [],
        );
    return { ...submission, caseId, listedAs, given, shortfalls };
  });
  return { pairs, listed, conflicts };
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
function narrowedToTarget({ roots, caseId }: Trust): GivenRoot[] {
  if (caseId === undefined) return roots;
  const own = roots
    .filter((given) => (given.caseId ?? caseId) === caseId)
    .map((given) => ({ ...given, caseId }));
  return own.length > 0 ? own : roots;
}

function oneRootPerCase(roots: readonly GivenRoot[]): Omit<Pairing, "pairs"> {
  const listed: GivenRoot[] = [];
  const conflicts: Discrepancy[] = [];
  for (const [caseId, all] of groupBy(withCaseFilledIn(roots), (given) => given.caseId)) {
    // What the sender says can neither contradict nor add to the reviewer's own records.
    const [first = all[0], ...others] = all.some(anchors) ? all.filter(anchors) : all;
    const differing = DETAILS.find(
      ([, detail]) => unique([first, ...others].map(detail).filter(isDefined)).length > 1,
    );
    if (!differing) listed.push(others.reduce(merged, first));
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
