import type { CaseNotes, ReviewerPart } from "../intake/saved-review.ts";

export const NO_REVIEWER: ReviewerPart = { name: "", date: "", results: {}, copies: {} };

export const NO_NOTES: CaseNotes = {
  claim_reference: "",
  disposition: "undecided",
  disposition_on: "",
  notes: "",
  finding_notes: [],
};

export const DISPOSITION_WORDS: Record<CaseNotes["disposition"], string> = {
  undecided: "Not decided",
  "pending-evidence": "Pending evidence",
  accept: "Accept the claim",
  decline: "Decline the claim",
  escalate: "Escalate",
};

export function notesOn({ results }: ReviewerPart, resultId: string): CaseNotes {
  return results[resultId] ?? NO_NOTES;
}

/** A disposition says so when the decision has changed under it. */
export function dispositionText({ disposition, disposition_on }: CaseNotes, outcome: string): string {
  const outdated = disposition !== "undecided" && disposition_on !== "" && disposition_on !== outcome;
  return (
    DISPOSITION_WORDS[disposition] + (outdated ? ` (chosen when the decision was ${disposition_on})` : "")
  );
}
