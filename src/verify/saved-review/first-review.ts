// The first format of the saved review, which has one name and one date for all that was written.

import * as v from "valibot";
import { appended, DISPOSITIONS, type Entry, type EntryContent } from "./review-entries.ts";
import { type ReviewerPart, reviewSchema } from "./saved-review.ts";

export const FIRST_REVIEW_FORMAT = "caseverify-review/1";

const text = v.optional(v.string(), "");

const caseNotesSchema = v.object({
  claim_reference: text,
  disposition: v.optional(v.picklist(DISPOSITIONS), "undecided"),
  disposition_on: text,
  notes: text,
  finding_notes: v.optional(
    v.array(v.object({ code: v.string(), message: v.string(), note: v.string() })),
    [],
  ),
});

const reviewerSchema = v.object({
  name: text,
  date: text,
  results: v.optional(v.record(v.string(), caseNotesSchema), {}),
});

/** It has no `subjects`, `from_archive`, `checks` or `unadopted` either, and is otherwise the same as today's. */
export const firstReviewSchema = v.object({
  ...reviewSchema.entries,
  format: v.literal(FIRST_REVIEW_FORMAT),
  reviewer: v.pipe(reviewerSchema, v.transform(withEntries)),
});

function withEntries({ name, date, results }: v.InferOutput<typeof reviewerSchema>): ReviewerPart {
  const histories = Object.entries(results).map(([id, notes]) => [
    id,
    contentsOf(notes).reduce<Entry[]>((history, one) => appended(history, { author: name, date }, one), []),
  ]);
  return { name, date, results: Object.fromEntries(histories), subjects: {} };
}

function contentsOf(written: v.InferOutput<typeof caseNotesSchema>): EntryContent[] {
  const { claim_reference, disposition, disposition_on, notes, finding_notes } = written;
  const contents: EntryContent[] = [];
  if (claim_reference) contents.push({ replaces: [], kind: "claim-reference", text: claim_reference });
  if (disposition !== "undecided")
    contents.push({
      replaces: [],
      kind: "disposition",
      disposition,
      act: "decide",
      decision: disposition_on,
    });
  if (notes) contents.push({ replaces: [], kind: "note", text: notes });
  for (const { code, message, note } of finding_notes)
    contents.push({ replaces: [], kind: "note", text: note, about: { kind: "finding", code, message } });
  return contents;
}
