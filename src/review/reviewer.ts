// The words for what reviewers have written, which the page and every export share.

import { unique } from "../base/collections.ts";
import { listOf } from "../base/text.ts";
import type {
  Byline,
  DispositionEntry,
  Entry,
  NoteEntry,
  Topic,
} from "../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import type { Standing, Status } from "./standing.ts";

export const NO_REVIEWER: ReviewerPart = { name: "", date: "", results: {}, subjects: {} };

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

export function bylineText({
  author,
  date,
  written_on: subject,
}: Pick<Entry, keyof Byline | "written_on">): string {
  return [authorText(author), date, subject && `on ${subject}`].filter(Boolean).join(", ");
}

/** One line for a table. It says so when the decision on the evidence has changed under a disposition. */
export function standingText({ status, positions, unconfirmed }: Standing, outcome: string): string {
  const [earlierChoice] = unconfirmed;
  if (status === "undecided" && earlierChoice)
    return `To confirm: ${listOf(unique(unconfirmed.map(({ disposition }) => STANDING_WORDS[disposition])))} (chosen on ${earlierChoice.written_on})`;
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

/** A note with what it is about, where that is not the whole result. */
export function noteText({ about, text }: NoteEntry): string {
  return about ? `On ${about.kind === "finding" ? about.code : about.label}: ${text}` : text;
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
