// Which root goes with which bundle.
import { groupBy, isDefined, unique } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import type { Discrepancy } from "../result/report.ts";
import { anchors, type GivenRoot } from "../trust/root.ts";
import type { Submission } from "./second-files.ts";
import type { Trust } from "./trust-door.ts";

export interface Pair extends Submission {
  given: GivenRoot | undefined;
  /** The reviewer's target case, where it is meant for this bundle. */
  caseId: string | undefined;
}

export interface Pairing {
  pairs: Pair[];
  /** One for each case that the reviewer listed, less those in conflict. */
  listed: GivenRoot[];
  conflicts: Discrepancy[];
}

export function pairWithRoots(submissions: readonly Submission[], trust: Trust): Pairing {
  const { listed, conflicts } = oneRootPerCase(narrowedToTarget(trust));
  const byCase = new Map(listed.map((given) => [given.caseId, given]));
  const oneCase = unique(submissions.map(({ bundle }) => bundle.majorityCaseId)).length === 1;
  // With part of a list unread or in conflict, its one remaining root may be for another case.
  const alwaysPair =
    submissions.length === 1 && listed.length === 1 && conflicts.length === 0 && !trust.incomplete;
  const pairs = submissions.map((submission) => {
    const committed = submission.bundle.majorityCaseId;
    const caseId = oneCase || committed === trust.caseId ? trust.caseId : undefined;
    const withoutCase =
      oneCase && !conflicts.some((conflict) => conflict.case_id === committed)
        ? byCase.get(undefined)
        : undefined;
    return {
      ...submission,
      caseId,
      given: alwaysPair ? listed[0] : (byCase.get(caseId ?? committed) ?? withoutCase),
    };
  });
  return { pairs, listed, conflicts };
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
