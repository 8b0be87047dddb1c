// Reads a saved review of any version. Anyone can make one, so nothing in it is taken on its word.

import { InputError } from "../../base/input-error.ts";
import { finish, type Job } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatNumber, fromUtf8Lossy } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { type Layout, type PlainFile, whyUnread } from "../../intake/files.ts";
import { archiveKind } from "../../intake/sniff.ts";
import { listZip, type ZipEntry } from "../../intake/zip.ts";
import { parseJson, refuseOversized, tryJson } from "../../json/read.ts";
import { requireFormat, validate } from "../../json/schema.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import { SECOND_REVIEW_FORMAT, upgraded } from "./earlier-versions.ts";
import { FIRST_REVIEW_FORMAT, firstReviewSchema } from "./first-review.ts";
import {
  KIT_ENTRIES,
  KIT_MARK,
  REPORT_ENTRY,
  REVIEW_ENTRY,
  REVIEW_FORMAT,
  reviewSchema,
  type SavedReview,
} from "./saved-review.ts";
import { SIGNATURE_ENTRY, signatureIn } from "./signature.ts";

export interface ReopenedReview {
  review: SavedReview;
  evidence: (PlainFile & { batch: number | "unlisted"; fromArchive?: string })[];
}

const ANY_VERSION = "caseverify-review/";

export function isSavedReview(bytes: Uint8Array): boolean {
  const index = archiveKind(bytes) === "zip" && listZip(bytes).findLast(({ name }) => name === REVIEW_ENTRY);
  return Boolean(index && finish(readIfFormat(index, ANY_VERSION)));
}

/** Undefined for any file that is not a saved review. */
export function* readSavedReview(
  { name, bytes }: PlainFile,
  layout: Layout,
  diagnostics: Diagnostics,
): Job<ReopenedReview | undefined> {
  if (archiveKind(bytes) !== "zip") return undefined;
  const all = listZip(bytes);
  const entries = new Map(all.map((entry) => [entry.name, entry]));
  const [index, reportEntry] = [entries.get(REVIEW_ENTRY), entries.get(REPORT_ENTRY)];
  const content = index && (yield* readIfFormat(index, ANY_VERSION));
  if (!content) return undefined;
  const document = parseJson(content);
  const isFirst = document.get("format")?.is(FIRST_REVIEW_FORMAT);
  const isEarlier = isFirst || document.get("format")?.is(SECOND_REVIEW_FORMAT);
  if (!isEarlier) requireFormat(document, REVIEW_FORMAT);
  const review: SavedReview = validate(isFirst ? firstReviewSchema : reviewSchema, document, "saved review");
  const report = reportEntry && (yield* readIfFormat(reportEntry, "caseverify-report/"));

  const listed = review.evidence.map((file) => {
    const stored = entries.get(file.entry);
    if (!stored) throw new InputError(`The saved review lists ${file.entry}, which is not in it.`);
    return { ...file, stored };
  });
  const accounted = new Set([
    index,
    report && reportEntry,
    entries.get(SIGNATURE_ENTRY),
    ...listed.map(({ stored }) => stored),
  ]);
  for (const path of Object.values(KIT_ENTRIES)) {
    const entry = entries.get(path);
    if (entry && openingOf(yield* readEntry(entry)).startsWith(KIT_MARK)) accounted.add(entry);
  }
  const unlisted = all.filter((entry) => !accounted.has(entry));
  requireWithinLimits(
    [
      ...listed.map(({ stored }) => stored),
      ...all.filter(({ name }) => name === SIGNATURE_ENTRY),
      ...unlisted,
    ],
    unlisted.length,
  );

  review.signature = yield* signatureIn(bytes, all);

  const evidence: ReopenedReview["evidence"] = [];
  for (const { stored, entry, sha256, from_archive, ...file } of listed) {
    const original = yield* readEntry(stored);
    if (sha256Hex(original) !== sha256)
      throw new InputError(`${entry} is not the file that was saved in this review: its SHA-256 differs.`);
    evidence.push({ ...file, bytes: original, fromArchive: from_archive });
  }
  return {
    review: isEarlier ? upgraded(review, document, report) : review,
    evidence: evidence.concat(yield* readUnlisted(name, unlisted, layout, diagnostics)),
  };
}

/** Whoever unpacks the ZIP sees these files, so they are evidence as in any other archive. */
function* readUnlisted(
  archive: string,
  entries: readonly ZipEntry[],
  layout: Layout,
  diagnostics: Diagnostics,
): Job<ReopenedReview["evidence"]> {
  const placeOf = layout(entries.map(({ name }) => `${archive}/${name}`));
  const files: ReopenedReview["evidence"] = [];
  for (const entry of entries) {
    const name = `${archive}/${entry.name}`;
    const unread = whyUnread(name, placeOf(name));
    if (unread) diagnostics.note(name, "skipped", unread);
    const bytes = unread ? undefined : yield* diagnostics.attempt(name, readEntry(entry));
    if (!bytes) continue;
    diagnostics.note(
      name,
      "tolerated",
      "The saved review does not list this file. It was read like any other.",
    );
    files.push({ name, bytes, contained: true, batch: "unlisted" });
  }
  return files;
}

function requireWithinLimits(entries: readonly ZipEntry[], unlisted: number): void {
  if (entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.unpackedBytes)
    throw new InputError("The saved review unpacks to more than the limit of 1 GB.");
  if (unlisted > LIMITS.archiveEntries)
    throw new InputError(
      `The saved review holds more than the limit of ${formatNumber(LIMITS.archiveEntries)} unlisted files.`,
    );
}

function* readIfFormat(entry: ZipEntry, format: string): Job<Uint8Array | undefined> {
  const content = yield* readEntry(entry);
  // The opening identifies even a damaged file. A tool that sorts members moves the format further down.
  const isFormat =
    openingOf(content).includes(`"${format}`) || tryJson(content)?.get("format")?.string?.startsWith(format);
  return isFormat ? content : undefined;
}

function openingOf(content: Uint8Array): string {
  return fromUtf8Lossy(content.subarray(0, 200));
}

function* readEntry(entry: ZipEntry): Job<Uint8Array> {
  refuseOversized(entry.size);
  return yield* entry.read();
}
