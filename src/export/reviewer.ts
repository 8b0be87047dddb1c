import type { CaseNotes, ReviewerPart } from "../intake/saved-review.ts";

export const NO_REVIEWER: ReviewerPart = { name: "", date: "", results: {} };

export const NO_NOTES: CaseNotes = {
  claim_reference: "",
  disposition: "undecided",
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
