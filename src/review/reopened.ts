// Whether a reopened review still gives the results that it was saved with.

import { groupBy, unique } from "../base/collections.ts";
import { count, listOf, quote } from "../base/text.ts";
import { auditIdOf } from "../evidence/traffic/index.ts";
import type { Report } from "../report/report.ts";
import { withoutMisfits } from "../verify/ids.ts";
import { offerIdOf } from "../verify/offers.ts";
import type { SavedReview } from "../verify/saved-review/saved-review.ts";
import type { ReviewSigning } from "../verify/saved-review/signature.ts";
import type { Evaluation } from "../verify/workspace.ts";
import { entriesDigest } from "./entries-digest.ts";
import { standingOf } from "./standing.ts";

type Outcome = SavedReview["outcomes"][number];

export interface Reopened {
  fileId: string;
  name: string;
  /** Such as "200 roots and 1 rulebook". */
  trustInBrief: string;
  /** It was saved with results to compare. */
  hasOutcomes: boolean;
  differences: string[];
  /** The subjects that have a disposition and the same decision as when it was saved, but other reason codes. */
  decidedOnOtherCodes: string[];
  /** Its trust is on offer and unused, which alone can make the results differ. */
  awaitsTrust: boolean;
  signing: ReviewSigning;
  /** Of all its entries and, if they are on several results, of those on each. */
  digests: { subject?: string; digest: string }[];
  leftOut: SavedReview["left_out"];
  /** The rules across cases by which its one case shared a value with cases that it does not hold. */
  sharedCodes: string[];
}

export function outcomesOf({ results }: Report): Outcome[] {
  return results.map(
    ({ id, subject, decision, anchored, reason_codes, notices, computed_root, existed_at, checks }) => ({
      id,
      subject,
      decision,
      anchored,
      reason_codes,
      notices,
      computed_root,
      existed_at,
      checks: checks.map((check) => ({ id: check.id, status: check.status })),
    }),
  );
}

export function reopenedReviews(evaluation: Evaluation): Reopened[] {
  const { report, allDetails, evidence, offers, reviewSignings } = evaluation;
  if (evidence.reviews.size === 0) return [];
  const now = new Map(outcomesOf(report).map((outcome) => [outcome.id, outcome]));
  // The audit of a large case waits to be asked for again.
  const waiting = new Set([...now.keys()].map(auditIdOf).filter((id) => !now.has(id)));
  const resultsByFile = groupBy(
    report.results.filter(({ advisory }) => !advisory),
    ({ id }) => allDetails.get(id)?.basis.fileId,
  );
  const unused = new Set(offers.filter(({ adoptedAs }) => !adoptedAs).map(({ id }) => id));
  // Whether a document is a misfit can depend on the rulebook, and on the release.
  const byBundle = new Map([...now.keys()].map((id) => [withoutMisfits(id), id]));
  const idNow = (id: string): string => (now.has(id) ? id : (byBundle.get(withoutMisfits(id)) ?? id));
  return [...evidence.reviews].map(([file, { reviewer, outcomes, trust, left_out: leftOut }]) => {
    const saved = outcomes.map((outcome) => ({ ...outcome, id: idNow(outcome.id) }));
    const isOfOneCase =
      unique(saved.filter(({ decision }) => decision !== null).map(({ subject }) => subject)).length === 1;
    const shared = isOfOneCase ? unique(saved.flatMap(sharedCodesOf)) : [];
    const savedIds = new Set(saved.map(({ id }) => id));
    const added = (resultsByFile.get(file.id) ?? []).filter(({ id }) => !savedIds.has(id));
    return {
      fileId: file.id,
      name: file.name,
      trustInBrief: inBrief(trust),
      hasOutcomes: saved.length > 0,
      differences: [
        ...saved.flatMap((then) =>
          waiting.has(then.id)
            ? []
            : (differenceOf(withoutRules(then, shared), withoutRules(now.get(then.id), shared)) ?? []),
        ),
        ...added.map(({ subject }) => `${quote(subject)} has a result that was not saved.`),
      ],
      decidedOnOtherCodes: outcomes
        .filter(({ id }) => standingOf(reviewer, id).positions.length > 0)
        .filter((then) => differsOnlyInCodes(then, now.get(idNow(then.id))))
        .map(({ subject }) => subject),
      awaitsTrust: unused.has(offerIdOf(file.id)),
      signing: reviewSignings.get(file.id) as ReviewSigning,
      digests: digestsOf(reviewer, outcomes),
      leftOut,
      sharedCodes: shared,
    };
  });
}

/** A disposition records the decision that it was chosen on, and is flagged by that. Its codes are only in the outcomes. */
function differsOnlyInCodes(saved: Outcome, now: Outcome | undefined): boolean {
  return (
    saved.decision === now?.decision &&
    String(saved.reason_codes.toSorted()) !== String(now.reason_codes.toSorted())
  );
}

function digestsOf(reviewer: SavedReview["reviewer"], outcomes: readonly Outcome[]): Reopened["digests"] {
  const each = outcomes.flatMap((outcome) => {
    const digest = entriesDigest(reviewer, [outcome]);
    return digest ? { subject: outcome.subject, digest } : [];
  });
  const digest = entriesDigest(reviewer, outcomes);
  return digest ? [{ digest }, ...(each.length > 1 ? each : [])] : [];
}

const LEFT_OUT = {
  "log-lines": "It holds one case, so it leaves out what the parties' records say of others.",
  "list-time-stamp":
    "It holds one case, so it leaves out a time-stamp over a whole list of roots, and the date that this gave.",
};

/** The dispositions to look at again, who signed it, the digest to compare with the signed paper, and what it leaves out. */
export function remarksOnReview(review: Reopened): string[] {
  const { decidedOnOtherCodes: decided, signing, digests, leftOut = [], sharedCodes } = review;
  const [all] = digests;
  return [
    ...(decided.length > 0
      ? [
          `Check the disposition on ${listOf(decided.map(quote), Infinity)} again: the decision is the same, but its reason codes have changed.`,
        ]
      : []),
    signingSentence(signing),
    ...(all ? [`The digest of its entries is ${all.digest}.`] : []),
    ...leftOut.map((what) => LEFT_OUT[what]),
    ...sharedCodes.map(
      (code) =>
        `It holds one case, so ${code}, which was raised by comparing it with others, could not be repeated.`,
    ),
  ];
}

function signingSentence(signing: ReviewSigning): string {
  switch (signing.status) {
    case "unsigned":
      return "Nobody signed it.";
    case "changed":
      return "It is not the review that was signed: it was changed afterwards.";
    case "unverified":
      return `It bears a signature that shows nothing: ${signing.causes[0] ?? "it is empty"}.`;
    case "signed":
      return `It was signed by ${listOf(unique(signing.signers).map(quote), 5)}, and is unchanged since.`;
  }
}

function inBrief({ roots, keys, rulebooks }: SavedReview["trust"]): string {
  const held = Object.entries({ root: roots, key: keys, rulebook: rulebooks }).filter(
    ([, all]) => all.length > 0,
  );
  return held.length > 0 ? listOf(held.map(([word, all]) => count(all.length, word))) : "settings";
}

function differenceOf(saved: Outcome, now: Outcome | undefined): string | undefined {
  const subject = quote(saved.subject);
  if (!now) return `${subject} could not be verified again.`;
  if (saved.decision === now.decision && saved.anchored && !now.anchored)
    return `${subject} is still ${now.decision}, but without its root.`;
  if (saved.existed_at !== now.existed_at && saved.existed_at !== undefined)
    return `${subject} was dated ${saved.existed_at} and is now ${now.existed_at ? `dated ${now.existed_at}` : "not dated"}${saved.decision === now.decision ? "" : `. It was ${saved.decision} and is now ${now.decision}`}.`;
  if (saved.decision !== now.decision)
    return `${subject} was ${saved.decision ?? "without a decision"} and is now ${now.decision ?? "without a decision"}.`;
  const unshared = sharedCodesOf(saved).filter((code) => !now.notices.includes(code));
  if (unshared.length > 0)
    return `${subject} shared a value with a case that is not open now, so ${listOf(unshared, 3)} is no longer raised.`;
  const changed = Object.entries(ASPECTS).flatMap(([words, of]) =>
    String(of(saved)) === String(of(now)) ? [] : words,
  );
  return changed.length > 0
    ? `${subject} differs in its ${changed.join(", ")}.`
    : differenceInChecks(saved, now);
}

const ASPECTS: Record<string, (outcome: Outcome) => unknown> = {
  subject: ({ subject }) => subject,
  anchoring: ({ anchored }) => anchored,
  "reason codes": ({ reason_codes }) => reason_codes,
  notices: ({ notices }) => notices.filter((code) => !RAISED_BY_RELEASE.includes(code)),
  "rebuilt root": ({ computed_root }) => computed_root,
};

const RULE = "rule:";

/** Releases raise these on different grounds. Where one matters, the decision shows it. */
const RAISED_BY_RELEASE: readonly string[] = ["RULE_NOT_APPLIED", "ROWS_SKIPPED"];

/** A rule's own code is a notice only when another case has the same value. */
function sharedCodesOf({ notices, checks = [] }: Outcome): string[] {
  return notices.filter((code) => checks.some(({ id }) => id === RULE + code));
}

function withoutRules<T extends Outcome | undefined>(outcome: T, codes: readonly string[]): T {
  return (
    outcome && {
      ...outcome,
      notices: outcome.notices.filter((code) => !codes.includes(code)),
      checks: outcome.checks?.filter(({ id }) => !codes.some((code) => id === RULE + code)),
    }
  );
}

/** Task Evidence has no decision, and a property fails with no reason code. Only its checks show it. */
function differenceInChecks(saved: Outcome, now: Outcome): string | undefined {
  const subject = quote(saved.subject);
  if (!saved.checks)
    return saved.decision === null
      ? `${subject} was saved without its checks, so it cannot be compared.`
      : undefined;
  const [before, after] = [saved, now].map(
    ({ checks = [] }) => new Map(checks.map(({ id, status }) => [id, status])),
  );
  // A check that only one release has is a difference when it fails. A rule that was not run again always is.
  const changed = unique([...saved.checks, ...(now.checks ?? [])].map(({ id }) => id)).filter((id) => {
    const [was, is] = [before?.get(id), after?.get(id)];
    if (saved.decision !== null && foundNothing(id, was) && foundNothing(id, is)) return false;
    return was && (is || id.startsWith(RULE)) ? was !== is : (was ?? is) === "FAIL";
  });
  return changed.length > 0 ? `${subject} differs in what was found for ${listOf(changed, 3)}.` : undefined;
}

/** Releases differ in whether a check with nothing to examine passes. A rule across cases needs another case to be open. */
function foundNothing(id: string, status: string | undefined): boolean {
  return status === "PASS" || status === "NOT_PRESENT" || (status === "NOT_CHECKED" && id.startsWith(RULE));
}

export function givesSameResults({ hasOutcomes, differences }: Reopened): boolean {
  return hasOutcomes && differences.length === 0;
}

export function describeReopened({ hasOutcomes, differences, awaitsTrust }: Reopened): string {
  if (!hasOutcomes) return "was verified. It holds no saved results to compare with.";
  if (differences.length === 0)
    return "was verified again, and the results are the same as when it was saved.";
  const cause = awaitsTrust
    ? "Adopt its trust to get the saved results. Until then"
    : "The results differ from the saved ones";
  const more = differences.length > 2 ? ` And ${differences.length - 2} more.` : "";
  return `was verified again. ${cause}: ${differences.slice(0, 2).join(" ")}${more}`;
}
