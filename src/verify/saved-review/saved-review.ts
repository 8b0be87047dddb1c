// The saved review: a ZIP of review.json, report.json, the evidence exactly as it arrived, and a kit to repeat it.

import * as v from "valibot";
import { digestField } from "../../core/anchors/fields.ts";
import { savedTrustSchema } from "../../trust/saved.ts";
import { entrySchema } from "./review-entries.ts";
import type { ReviewSignature } from "./signature.ts";

export const REVIEW_FORMAT = "caseverify-review/3";
export const REVIEW_ENTRY = "review.json";
export const REPORT_ENTRY = "report.json";
export const KIT_ENTRIES = {
  instructions: "kit/README.txt",
  runner: "kit/repeat_review.py",
  verifier: "kit/reference_verifier.py",
} as const;
/** Each file of the kit begins with this, as no evidence can. */
export const KIT_MARK = "# CaseVerify's kit for an outside expert\n";

const text = v.optional(v.string(), "");

/** Enough to name a result whose evidence is closed, and to know a later edition of it. */
const subjectSchema = v.object({ file: v.string(), root: v.optional(v.string()) });

export const reviewerSchema = v.object({
  /** Who is at the keyboard, and the date that they work under if it is not today's. Each entry has its own. */
  name: text,
  date: text,
  /** By result id, its history. */
  results: v.optional(v.record(v.string(), v.array(entrySchema)), {}),
  /** By result id. */
  subjects: v.optional(v.record(v.string(), subjectSchema), {}),
});

export const checkOutcomeSchema = v.object({ id: v.string(), status: v.string() });

export const reviewSchema = v.object({
  format: v.string(),
  evidence: v.array(
    v.object({
      name: v.string(),
      entry: v.string(),
      sha256: digestField,
      contained: v.boolean(),
      batch: v.number(),
      /** The SHA-256 of the archive that it was taken out of. */
      from_archive: v.optional(digestField),
    }),
  ),
  trust: savedTrustSchema,
  /** The text of each built-in profile that was applied. Only the kit reads it. */
  built_in_profiles: v.optional(v.array(v.string()), []),
  reviewer: reviewerSchema,
  /** What other reviews had on offer. It is kept apart, so that saving adopts nothing. */
  unadopted: v.optional(
    v.object({
      trust: v.array(v.object({ source: v.string(), trust: savedTrustSchema })),
      notes: v.array(v.object({ source: v.string(), reviewer: reviewerSchema })),
    }),
    { trust: [], notes: [] },
  ),
  /** What a review of one case lacks, because it is about other cases too. */
  left_out: v.optional(v.array(v.picklist(["log-lines", "list-time-stamp"]))),
  /** What was found when the review was saved, to compare with what is found now. */
  outcomes: v.array(
    v.object({
      id: v.string(),
      subject: v.string(),
      decision: v.nullable(v.string()),
      anchored: v.boolean(),
      reason_codes: v.array(v.string()),
      notices: v.array(v.string()),
      computed_root: v.optional(v.string()),
      existed_at: v.optional(v.string()),
      checks: v.optional(v.array(checkOutcomeSchema)),
    }),
  ),
});

/** The reviewers' own part, which is kept apart from the machine's findings. */
export type ReviewerPart = v.InferOutput<typeof reviewerSchema>;
export type SavedReview = v.InferOutput<typeof reviewSchema> & { signature?: ReviewSignature };
