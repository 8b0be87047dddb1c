import { groupBy } from "../base/collections.ts";
import type { CaseNotes, ReviewerPart } from "../intake/saved-review.ts";

export const NO_REVIEWER: ReviewerPart = { name: "", date: "", results: {} };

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

/** Only the notes on these results: others may be about another patient. */
export function limitedTo(reviewer: ReviewerPart, resultIds: readonly string[]): ReviewerPart {
  const wanted = new Set(resultIds);
  return {
    ...reviewer,
    results: Object.fromEntries(Object.entries(reviewer.results).filter(([id]) => wanted.has(id))),
  };
}

/** Nothing written on either side is lost. Where only one value can stand, the desk's own does. */
export function merged(own: ReviewerPart, saved: ReviewerPart): ReviewerPart {
  const both = (a: string, b: string, separator: string): string =>
    a.includes(b) ? a : b.includes(a) ? b : a + separator + b;
  const results = Object.entries(saved.results).map(([id, theirs]): [string, CaseNotes] => {
    const ours = notesOn(own, id);
    const findings = groupBy(
      [...ours.finding_notes, ...theirs.finding_notes],
      ({ code, message }) => `${code} ${message}`,
    );
    const notes = {
      ...(ours.disposition === "undecided" ? theirs : ours),
      claim_reference: both(ours.claim_reference, theirs.claim_reference, " / "),
      notes: both(ours.notes, theirs.notes, "\n\n"),
      finding_notes: [...findings.values()].map(([first, second]) => ({
        ...first,
        note: both(first.note, second?.note ?? "", "\n\n"),
      })),
    };
    return [id, notes];
  });
  return {
    name: both(own.name, saved.name, " / "),
    date: own.date || saved.date,
    results: { ...own.results, ...Object.fromEntries(results) },
  };
}
