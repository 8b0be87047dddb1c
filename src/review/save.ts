import { strToU8, Zip, ZipDeflate } from "fflate";
import { uniqueBy } from "../base/collections.ts";
import { fileNamePart } from "../base/file-name.ts";
import { BUILT_IN_PROFILES } from "../core/rules/profile/built-in.ts";
import { sha256OfFile } from "../crypto/sha256.ts";
import { joinBytes } from "../json/byte-buffer.ts";
import { printableJson } from "../json/printable.ts";
import { jsonLine } from "../json/write.ts";
import { jsonReportParts } from "../report/json-report.ts";
import { type SavedTrust, saveTrust } from "../trust/saved.ts";
import { savedTrustIn } from "../verify/offers.ts";
import {
  REPORT_ENTRY,
  REVIEW_ENTRY,
  REVIEW_FORMAT,
  type ReviewerPart,
  type SavedReview,
} from "../verify/saved-review/saved-review.ts";
import type { Evaluation } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { kitFiles } from "./kit.ts";
import { openResultsIn, savedNotesIn, withOpenResults } from "./notes.ts";
import { outcomesOf } from "./reopened.ts";
import { everything, oneCase, type Scope } from "./scope.ts";

/** ZIP needs some date, and none of ours should come from the clock. */
export const PACKING = { level: 1, mtime: "1980-01-02T00:00:00" } as const;

export interface SaveOptions {
  /** The result id of the one case to save. Without it, everything is saved. */
  onlyCase?: string;
  /** The offers of notes that the reviewer has adopted or set aside. */
  answered?: readonly string[];
  /** The other columns of the list of roots to keep. */
  listHeadings?: readonly string[];
}

export async function savedReview(
  evaluation: Evaluation,
  reviewer: ReviewerPart,
  { onlyCase, answered = [], listHeadings }: SaveOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const scope = onlyCase === undefined ? everything(evaluation) : await oneCase(evaluation, onlyCase);
  const saved = scope.report.results.flatMap(({ id }) => evaluation.allDetails.get(id) ?? []);
  const { report } = published(scope.report, saved, scope.audience);
  const entries = new Map<string, Uint8Array>();
  const entryByDigest = new Map<string, string>();
  const listed: SavedReview["evidence"] = [];
  const isOneCase = onlyCase !== undefined;
  const deliveries = [...scope.deliveries, notYetIn(scope, evaluation, isOneCase)];
  for (const [batch, delivery] of deliveries.entries()) {
    for (const { name, bytes, contained, fromArchive } of delivery) {
      const sha256 = await sha256OfFile(bytes);
      // The same bytes are stored once, under whatever names they came.
      const entry =
        entryByDigest.get(sha256) ??
        `evidence/${listed.length + 1}-${(name.split("/").at(-1) ?? "").split(".").map(fileNamePart).join(".")}`;
      entryByDigest.set(sha256, entry);
      entries.set(entry, bytes);
      listed.push({ name, entry, sha256, contained, batch, from_archive: fromArchive });
    }
  }
  const trust = scope.limitTrust(withoutRepeats(saveTrust(evaluation.trust, listHeadings)));
  const unadopted = unadoptedIn(evaluation, answered, scope, isOneCase);
  const review: SavedReview = {
    format: REVIEW_FORMAT,
    evidence: listed,
    trust,
    built_in_profiles: BUILT_IN_PROFILES.filter(({ digest }) =>
      report.results.some(({ profile }) => profile?.sha256 === digest),
    ).map(({ document }) => jsonLine(document)),
    reviewer: scope.limitNotes(withOpenResults(reviewer, openResultsIn(evaluation.report))),
    unadopted,
    left_out: scope.leftOut?.length ? scope.leftOut : undefined,
    outcomes: outcomesOf(report),
  };
  const reportParts = function* (): Generator<Uint8Array> {
    for (const part of jsonReportParts(report)) yield strToU8(part);
  };
  return zipped([
    [REVIEW_ENTRY, strToU8(printableJson(review))],
    [REPORT_ENTRY, reportParts()],
    ...entries,
    ...Object.entries(kitFiles()),
  ]);
}

/** An entry is packed as its parts come, because the report on a long queue is larger than all its files. */
function zipped(
  entries: readonly (readonly [string, Uint8Array | Iterable<Uint8Array>])[],
): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, content] of entries) {
    const entry = Object.assign(new ZipDeflate(name, PACKING), { mtime: PACKING.mtime });
    zip.add(entry);
    for (const part of content instanceof Uint8Array ? [content] : content) entry.push(part);
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  return joinBytes(chunks) as Uint8Array<ArrayBuffer>;
}

/** The files for custody that are not among the evidence that is saved anyway. */
function notYetIn(
  { deliveries, custodyItems }: Scope,
  { evidence }: Evaluation,
  isOneCase: boolean,
): Scope["deliveries"][number] {
  const saved = new Set(isOneCase ? [] : evidence.files.all().map(({ sha256 }) => sha256));
  const savedBytes = new Set(deliveries.flat().map(({ bytes }) => bytes));
  return uniqueBy(custodyItems, ({ record }) => record.sha256).flatMap(({ record, file }) =>
    file && !saved.has(record.sha256) && !savedBytes.has(file.bytes)
      ? { ...file, contained: true, fromArchive: undefined }
      : [],
  );
}

/** Colleagues start from the same trust, which must not double each time that their reviews are merged. */
function withoutRepeats(trust: SavedTrust): SavedTrust {
  const once = <T extends { source: string }>(all: readonly T[]): T[] =>
    firstOfEach(all, ({ source: _, ...content }) => content);
  return {
    ...trust,
    roots: once(trust.roots),
    keys: once(trust.keys),
    signed_manifests: once(trust.signed_manifests),
  };
}

/** The new file may take the place of an open review, so what that one still offers must not be lost. */
function unadoptedIn(
  { evidence, offers }: Evaluation,
  answered: readonly string[],
  { limitTrust, limitNotes, sourceName }: Scope,
  isOneCase: boolean,
): SavedReview["unadopted"] {
  const unused = new Set(offers.filter(({ adoptedAs }) => !adoptedAs).map(({ id }) => id));
  const trust = savedTrustIn(evidence)
    .filter(({ id }) => unused.has(id))
    .map(({ source, trust }) => ({
      source: sourceName(source),
      trust: limitTrust(isOneCase ? withoutColumns(trust) : trust),
    }));
  const notes = savedNotesIn(evidence)
    .filter(({ id }) => !answered.includes(id))
    .map(({ source, reviewer }) => ({ source: sourceName(source), reviewer: limitNotes(reviewer) }))
    .filter(({ reviewer }) => Object.keys(reviewer.results).length > 0);
  return {
    trust: firstOfEach(trust, (earlier) => earlier.trust),
    notes: firstOfEach(notes, (earlier) => earlier.reviewer),
  };
}

/** The reviewer has not seen the columns of a list that is only on offer, and so has chosen none of them. */
function withoutColumns(trust: SavedTrust): SavedTrust {
  return { ...trust, roots: trust.roots.map(({ columns: _, ...root }) => root) };
}

function firstOfEach<T>(all: readonly T[], contentOf: (one: T) => unknown): T[] {
  return uniqueBy(all, (one) => JSON.stringify(contentOf(one)));
}
