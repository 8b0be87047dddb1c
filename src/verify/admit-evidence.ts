// Sorts what came in as evidence. Trust material found here is only ever offered.

import { counter, groupBy } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { withStoresGathered } from "../evidence/receipts/folders.ts";
import { type Copy, FIRST_REVIEW_FORMAT, type SavedReview } from "../intake/saved-review.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord } from "../report/report.ts";
import { trustFileOfTaskSettings } from "../trust/task-settings.ts";
import { type Copies, copyKey, idGiver } from "./copies.ts";
import type { GivenFile } from "./inputs.ts";
import type { Item, OpenedFile } from "./open/open.ts";

export interface Arrival {
  file: GivenFile;
  opened: OpenedFile;
}

export interface EvidenceItem extends Item {
  /** The start of its digest, numbered for a second copy. Each of its results has an id that begins with it. */
  id: string;
  copy: Copy;
  /** The desk file that held it. */
  fileId: string;
}

export interface Evidence {
  records: InputRecord[];
  items: EvidenceItem[];
  /** By the file that held them. */
  trustItems: Map<GivenFile, Item[]>;
  reviews: Map<GivenFile, SavedReview>;
  /** The files as they came, in the groups that they came in. */
  deliveries: OpenedFile[][];
}

const GIVEN_TWICE = "It was given twice, and read once.";

const TRUST_KINDS: readonly string[] = ["roots", "trust-file", "profile"];

export function isTrustMaterial({ content }: Item): boolean {
  return TRUST_KINDS.includes(content.kind);
}

/** `known` are the ids that were given before. They stay with their copies, and go to no other. */
export function admitEvidence(
  arrivals: readonly Arrival[],
  diagnostics: Diagnostics,
  known: Copies = {},
): Evidence {
  const sorted = sortParts(arrivals.flatMap(partsOf), diagnostics);
  const reviews = new Map(
    arrivals.flatMap((arrival) => {
      const saved = arrival.opened.review?.saved;
      return saved ? [[arrival.file, saved] as const] : [];
    }),
  );
  const items = withIds(
    sorted.items,
    known,
    [...reviews.values()].map(({ reviewer }) => reviewer.copies),
  );
  for (const arrival of arrivals) {
    const saved = reviews.get(arrival.file);
    if (saved?.format === FIRST_REVIEW_FORMAT)
      reviews.set(arrival.file, {
        ...saved,
        reviewer: { ...saved.reviewer, copies: copiesListedIn(arrival) },
      });
  }
  return { ...sorted, items, reviews };
}

export function copiesOf(items: readonly EvidenceItem[]): Copies {
  return Object.fromEntries(items.map(({ id, copy }) => [id, copy]));
}

/** The first format does not say which copy had which id. They were numbered in the order of its list. */
function copiesListedIn(review: Arrival): Copies {
  const listed = partsOf(review).filter(({ unlisted }) => !unlisted);
  return copiesOf(withIds(sortParts(listed, new Diagnostics()).items, {}, []));
}

type Sorted = Omit<Evidence, "items" | "reviews"> & { items: Omit<EvidenceItem, "id">[] };

function withIds(items: Sorted["items"], known: Copies, saved: readonly Copies[]): EvidenceItem[] {
  const idOf = idGiver(
    known,
    saved,
    items.map(({ copy }) => copy),
  );
  return items.map((item) => ({ ...item, id: idOf(item.copy) }));
}

function sortParts(all: readonly Part[], diagnostics: Diagnostics): Sorted {
  const evidence: Sorted = {
    records: [],
    items: [],
    trustItems: new Map(),
    deliveries: [],
  };
  const parts = withoutRepeats(all, diagnostics);
  const timesSeen = counter<string>();
  for (const batch of groupBy(parts, ({ delivery }) => delivery).values()) {
    const items = batch.flatMap(({ opened }) => opened.items);
    const holdsAnything = items.some(({ content }) => content.kind !== "other");
    const errorsBefore = diagnostics.errors.length;
    for (const { file, opened } of batch) {
      diagnostics.include(opened.diagnostics);
      for (const record of opened.records) evidence.records.push(record);
      for (const item of opened.items) passOver(item, holdsAnything, diagnostics);
      const offered = opened.items.flatMap((item) =>
        isTrustMaterial(item) ? item : trustInside(item, diagnostics),
      );
      if (offered.length > 0)
        evidence.trustItems.set(file, (evidence.trustItems.get(file) ?? []).concat(offered));
    }
    if (
      !holdsAnything &&
      diagnostics.errors.length === errorsBefore &&
      !batch.some(({ opened, unlisted }) => opened.review || unlisted)
    ) {
      diagnostics.error(topFolderOf(batch[0].file.name), "It holds no evidence that CaseVerify reads.");
    }
    const held = batch.flatMap(({ file, opened }) =>
      opened.items
        .filter((item) => item.content.kind !== "other" && !isTrustMaterial(item))
        .map((item) => ({ ...item, fileId: file.id, archive: archiveOf(item.record, opened) })),
    );
    const repeated: Item[] = [];
    for (const { archive, ...item } of withStoresGathered(
      held,
      diagnostics.errors.slice(errorsBefore),
      diagnostics,
    )) {
      const first = { name: item.record.name, sha256: item.record.sha256, archive, repeat: 1 };
      const copy = { ...first, repeat: timesSeen(`${item.fileId}: ${copyKey(first)}`) };
      if (timesSeen(copyKey(copy)) === 1) evidence.items.push({ ...item, copy });
      else repeated.push(item);
    }
    for (const { record } of repeated) diagnostics.note(record.name, "skipped", GIVEN_TWICE);
    evidence.deliveries.push(withoutFilesOf(repeated, batch));
  }
  return evidence;
}

/** A `.sdd` folder that was given twice is saved once, or it would come back as two. */
function withoutFilesOf(stores: readonly Item[], batch: readonly Part[]): OpenedFile[] {
  const files = new Set(stores.flatMap(({ content }) => (content.kind === "store" ? content.files : [])));
  return batch
    .map(({ opened }) => opened)
    .filter(
      ({ items: [item, another] }) =>
        another || item?.content.kind !== "store-file" || !files.has(item.content.file),
    );
}

/** Task Evidence can come with trust settings in the same file. Bad ones take nothing from the evidence. */
function trustInside(item: Item, diagnostics: Diagnostics): Item[] {
  const settings = item.content.kind === "task-evidence" && item.content.evidence.offeredTrust;
  try {
    return settings
      ? [{ ...item, content: { kind: "trust-file", file: trustFileOfTaskSettings(settings) } }]
      : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    diagnostics.note(item.record.name, "skipped", `Its trustConfig cannot be offered. ${error.message}`);
    return [];
  }
}

export function topFolderOf(name: string): string {
  return name.split("/").find(Boolean) ?? name;
}

interface Part extends Arrival {
  delivery: string;
  /** It lay in a saved review whose index does not list it. */
  unlisted?: boolean;
}

/** A saved review brings its evidence back in the groups that it first arrived in. */
function partsOf({ file, opened }: Arrival): Part[] {
  if (!opened.review) return [{ file, opened, delivery: String(file.batch) }];
  const restored = opened.review.evidence.map((inner) => ({
    file,
    opened: inner.opened,
    delivery: `${file.id}/${inner.batch}`,
    unlisted: inner.batch === "unlisted",
  }));
  return [{ file, opened, delivery: file.id }, ...restored];
}

/** The SHA-256 of the archive that a file came in, if it did. */
export function archiveOf(
  record: InputRecord,
  { records: [own], fromArchive }: OpenedFile,
): string | undefined {
  return fromArchive ?? (record === own ? undefined : own?.sha256);
}

/** The same file opened twice is one piece of evidence, and not two submissions. */
function withoutRepeats(parts: readonly Part[], diagnostics: Diagnostics): Part[] {
  const keyOf = (record: InputRecord, opened: OpenedFile): string =>
    copyKey({ ...record, archive: archiveOf(record, opened), repeat: 1 });
  // An archive that is open whole comes before the files that a review took out of it.
  const inArchives = new Set(
    parts.flatMap(({ opened }) => opened.records.slice(1).map((record) => keyOf(record, opened))),
  );
  const timesSeen = counter<string>();
  return parts.filter(({ delivery, opened }) => {
    const [[record], [item]] = [opened.records, opened.items];
    if (!record) return true;
    const key = keyOf(record, opened);
    // Two folders can have a file in common, and each needs its own.
    const scope = item?.content.kind === "store-file" && item.record === record ? delivery : "";
    if (!inArchives.has(key) && timesSeen(`${scope} ${key}`) === 1) return true;
    diagnostics.note(record.name, "skipped", GIVEN_TWICE);
    return false;
  });
}

/** A cover letter beside evidence is skipped. A file that was picked out as evidence is an error. */
function passOver(
  { record, contained, content }: Item,
  besideEvidence: boolean,
  diagnostics: Diagnostics,
): void {
  if (content.kind !== "other") return;
  if (contained || (besideEvidence && !content.isJson))
    diagnostics.note(record.name, "skipped", `It is ${content.description}.`);
  else diagnostics.error(record.name, `This file is ${content.description}.`);
}
