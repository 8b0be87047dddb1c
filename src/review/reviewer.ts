// The words for what reviewers have written, which the page and every export share.

import { unique } from "../base/collections.ts";
import type { Byline, DispositionEntry, Entry, Topic } from "../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import type { Standing, Status } from "./standing.ts";

export const NO_REVIEWER: ReviewerPart = { name: "", date: "", results: {}, copies: {} };

export const NAMES_ARE_STATED = "Names and dates are as each reviewer stated them. They are not signed.";

export const STANDING_WORDS: Record<Status, string> = {
  undecided: "Not decided",
  "pending-evidence": "Pending evidence",
  accept: "Accept the claim",
  decline: "Decline the claim",
  escalate: "Escalate",
  disputed: "Reviewers disagree",
};

export const ACT_WORDS: Record<DispositionEntry["act"], string> = {
  decide: "Decided",
  countersign: "Countersigned",
  dissent: "Dissented",
  overrule: "Overruled",
};

/** The first format let a reviewer write without giving a name. */
export function authorText(author: string): string {
  return author || "Name not stated";
}

export function bylineText({ author, date }: Byline): string {
  return date ? `${authorText(author)}, ${date}` : authorText(author);
}

/** One line for a table. It says so when the decision on the evidence has changed under a disposition. */
export function standingText({ status, positions }: Standing, outcome: string): string {
  const earlier = outdatedDecisions(positions, outcome);
  return [
    status === "disputed" ? `${STANDING_WORDS.disputed}: ${sidesText(positions)}` : STANDING_WORDS[status],
    ...(earlier.length > 0 ? [`(chosen when the decision was ${earlier.join(" or ")})`] : []),
  ].join(" ");
}

export function sidesText(positions: readonly DispositionEntry[]): string {
  return positions
    .map(({ disposition, author }) => `${STANDING_WORDS[disposition]} (${authorText(author)})`)
    .join(", ");
}

/** The decisions other than `outcome` on which these dispositions were chosen. */
export function outdatedDecisions(positions: readonly DispositionEntry[], outcome: string): string[] {
  return unique(positions.map(({ decision }) => decision)).filter((then) => then !== "" && then !== outcome);
}

export function topicText(about: Topic): string {
  return about.kind === "finding" ? `${about.code}: ${about.message}` : about.label;
}

/** What was done, without who did it and without the text of a note. */
export function entryHeading(entry: Entry): string {
  switch (entry.kind) {
    case "disposition":
      return entry.disposition === "undecided"
        ? "Withdrew their disposition"
        : `${ACT_WORDS[entry.act]}: ${STANDING_WORDS[entry.disposition]}`;
    case "note":
      return (entry.text ? "Note" : "Withdrew a note") + (entry.about ? ` on ${topicText(entry.about)}` : "");
    case "claim-reference":
      return entry.text ? `Claim reference: ${entry.text}` : "Removed the claim reference";
  }
}
