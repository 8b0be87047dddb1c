// Whether a reopened review still gives the results that it was saved with.

import { quote } from "../base/text.ts";
import type { ReviewerPart, SavedReview } from "../intake/saved-review.ts";
import type { Report } from "../result/report.ts";
import { auditIdOf } from "./auditing.ts";
import type { Evaluation } from "./workspace.ts";

type Outcome = SavedReview["outcomes"][number];

export interface Reopened {
  fileId: string;
  name: string;
  reviewer: ReviewerPart;
  /** Empty when every result is the same. */
  differences: string[];
  /** Its trust is on offer and unused, which alone can make the results differ. */
  awaitsTrust: boolean;
}

export function outcomesOf({ results }: Report): Outcome[] {
  return results.map(({ id, subject, decision, anchored, reason_codes, notices, computed_root }) => ({
    id,
    subject,
    decision,
    anchored,
    reason_codes,
    notices,
    computed_root,
  }));
}

export function reopenedReviews({ report, evidence, offers }: Evaluation): Reopened[] {
  const now = new Map(outcomesOf(report).map((outcome) => [outcome.id, outcome]));
  // The audit of a large case waits to be asked for again.
  const waiting = new Set([...now.keys()].map(auditIdOf).filter((id) => !now.has(id)));
  return [...evidence.reviews].map(([file, { reviewer, outcomes }]) => ({
    fileId: file.id,
    name: file.name,
    reviewer,
    differences: outcomes.flatMap((saved) =>
      waiting.has(saved.id) ? [] : (differenceOf(saved, now.get(saved.id)) ?? []),
    ),
    awaitsTrust: offers.some(({ id, adoptedAs }) => id === `review:${file.id}` && !adoptedAs),
  }));
}

function differenceOf(saved: Outcome, now: Outcome | undefined): string | undefined {
  const subject = quote(saved.subject);
  if (!now) return `${subject} could not be verified again.`;
  if (saved.decision === now.decision && saved.anchored && !now.anchored)
    return `${subject} is still ${now.decision}, but without its root.`;
  if (saved.decision !== now.decision) return `${subject} was ${saved.decision} and is now ${now.decision}.`;
  const aspects = {
    subject: "subject",
    anchored: "anchoring",
    reason_codes: "reason codes",
    notices: "notices",
    computed_root: "rebuilt root",
  };
  const changed = Object.entries(aspects).filter(
    ([member]) => String(saved[member as keyof Outcome]) !== String(now[member as keyof Outcome]),
  );
  return changed.length > 0
    ? `${subject} differs in its ${changed.map(([, words]) => words).join(", ")}.`
    : undefined;
}

export function describeReopened({ differences, awaitsTrust }: Reopened): string {
  if (differences.length === 0)
    return "was verified again, and the results are the same as when it was saved.";
  const cause = awaitsTrust
    ? "Adopt its trust to get the saved results. Until then"
    : "The results differ from the saved ones";
  const more = differences.length > 2 ? ` And ${differences.length - 2} more.` : "";
  return `was verified again. ${cause}: ${differences.slice(0, 2).join(" ")}${more}`;
}
