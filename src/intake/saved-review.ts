// The saved review: a ZIP of review.json, report.json and the evidence exactly as it arrived.

import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { LIMITS } from "../base/limits.ts";
import type { Task } from "../base/task.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { parseJson, refuseOversized } from "../json/read.ts";
import { requireFormat, validate } from "../json/schema.ts";
import { auditSchema } from "../trust/audit-settings.ts";
import { bodySchema } from "../trust/body.ts";
import { digestField, timeField } from "../trust/fields.ts";
import { keySchema } from "../trust/keys.ts";
import { archiveKind } from "./sniff.ts";
import type { PlainFile } from "./unpack.ts";
import { listZip, type ZipEntry } from "./zip.ts";

export const REVIEW_FORMAT = "caseverify-review/1";
export const REVIEW_ENTRY = "review.json";
export const REPORT_ENTRY = "report.json";

const DISPOSITIONS = ["undecided", "pending-evidence", "accept", "decline", "escalate"] as const;

const text = v.optional(v.string(), "");

const caseNotesSchema = v.object({
  claim_reference: text,
  disposition: v.optional(v.picklist(DISPOSITIONS), "undecided"),
  /** The decision that stood when the disposition was chosen. */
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

const savedRootSchema = v.object({
  case_merkle_root: digestField,
  case_id: v.optional(v.string()),
  profile_id: v.optional(v.string()),
  profile_sha256: v.optional(digestField),
  envelope_hashes: v.optional(v.array(v.tuple([v.string(), v.string()]))),
  source: v.string(),
  origin: v.picklist(["own-records", "custodian", "signed", "sender"]),
});

const savedTrustSchema = v.object({
  roots: v.array(savedRootSchema),
  /** Each profile's own text, because its digest is over the file as written. */
  profiles: v.array(v.object({ source: v.string(), text: v.string() })),
  chosen_profile: v.optional(digestField),
  case_id: v.optional(v.string()),
  as_of: v.optional(timeField),
  keys: v.optional(v.array(v.object({ ...keySchema.entries, source: v.string() })), []),
  /** Those that came as trust. The ones that came as evidence are kept with it. */
  signed_manifests: v.optional(v.array(v.object({ source: v.string(), text: v.string() })), []),
  witness_threshold: v.optional(v.number()),
  audit: v.optional(auditSchema),
  bodies: v.optional(v.array(bodySchema), []),
  expected_issuer: v.optional(v.string()),
});

const reviewSchema = v.object({
  format: v.literal(REVIEW_FORMAT),
  evidence: v.array(
    v.object({
      name: v.string(),
      entry: v.string(),
      sha256: digestField,
      contained: v.boolean(),
      batch: v.number(),
    }),
  ),
  trust: savedTrustSchema,
  reviewer: reviewerSchema,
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
    }),
  ),
});

/** The reviewer's own part, which is kept apart from the machine's findings. */
export type ReviewerPart = v.InferOutput<typeof reviewerSchema>;
export type CaseNotes = v.InferOutput<typeof caseNotesSchema>;
export type SavedTrust = v.InferOutput<typeof savedTrustSchema>;
export type SavedReview = v.InferOutput<typeof reviewSchema>;

export interface ReopenedReview {
  review: SavedReview;
  evidence: (PlainFile & { batch: number })[];
}

/** Undefined for any file that is not a saved review. */
export function* readSavedReview(bytes: Uint8Array): Task<ReopenedReview | undefined> {
  if (archiveKind(bytes) !== "zip") return undefined;
  const entries = new Map(listZip(bytes).map((entry) => [entry.name, entry]));
  const index = entries.get(REVIEW_ENTRY);
  const content = index && (yield* readEntry(index));
  if (!content || !new TextDecoder().decode(content.subarray(0, 200)).includes('"caseverify-review/'))
    return undefined;
  const document = parseJson(content);
  requireFormat(document, REVIEW_FORMAT);
  const review = validate(reviewSchema, document, "saved review");
  const evidence: ReopenedReview["evidence"] = [];
  let total = 0;
  for (const { name, entry, sha256, contained, batch } of review.evidence) {
    const stored = entries.get(entry);
    if (!stored) throw new InputError(`The saved review lists ${entry}, which is not in it.`);
    total += stored.size;
    if (total > LIMITS.unpackedBytes)
      throw new InputError("The saved review unpacks to more than the limit of 1 GB.");
    const original = yield* readEntry(stored);
    if (sha256Hex(original) !== sha256)
      throw new InputError(`${entry} is not the file that was saved in this review: its SHA-256 differs.`);
    evidence.push({ name, bytes: original, contained, batch });
  }
  return { review, evidence };
}

function* readEntry(entry: ZipEntry): Task<Uint8Array> {
  refuseOversized(entry.size);
  return yield* entry.read();
}
