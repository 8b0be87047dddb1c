// Groups the opened files as they arrived. A saved review brings its evidence back in its first groups.
import { counter, groupBy } from "../base/collections.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord } from "../report/report.ts";
import { copyKey } from "./copies.ts";
import type { GivenFile } from "./inputs.ts";
import type { OpenedFile } from "./open/open.ts";

export interface Arrival {
  file: GivenFile;
  opened: OpenedFile;
}

export interface DeliveredFile extends Arrival {
  delivery: string;
  /** It lay in a saved review whose index does not list it. */
  unlisted?: boolean;
  /** Its bundle is open already, and came again with other documents. */
  isResubmitted?: boolean;
}

export type Delivery = [DeliveredFile, ...DeliveredFile[]];

export const GIVEN_TWICE = "It was given twice, and read once.";

export function filesOf({ file, opened }: Arrival): DeliveredFile[] {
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
export function deliveriesOf(files: readonly DeliveredFile[], diagnostics: Diagnostics): Delivery[] {
  const keyOf = (record: InputRecord, opened: OpenedFile): string =>
    copyKey({ ...record, archive: archiveOf(record, opened), repeat: 1 });
  // An archive that is open whole takes the place of the files that a review took out of it.
  const inArchives = new Set(
    files.flatMap(({ opened }) => opened.records.slice(1).map((record) => keyOf(record, opened))),
  );
  const timesSeen = counter<string>();
  const isFirst = (key: string, scope: string): boolean =>
    !inArchives.has(key) && timesSeen(`${scope} ${key}`) === 1;
  const keyed = files.map((file) => {
    const { delivery, opened } = file;
    const key = opened.records[0] && keyOf(opened.records[0], opened);
    // Two folders can have a file in common, and each needs its own.
    return { file, key, isNew: key === undefined || isFirst(key, isFolderPart(opened) ? delivery : "") };
  });
  const isResubmitted = resubmissionsAmong(keyed);
  for (const one of keyed.filter((other) => !other.isNew && isResubmitted(other)))
    Object.assign(one, { isNew: true, file: { ...one.file, isResubmitted: true } });
  const withNewEvidence = new Set(
    keyed.filter(({ file, isNew }) => isNew && holdsEvidence(file.opened)).map(({ file }) => file.delivery),
  );
  const distinct = keyed.flatMap(({ file, key = "", isNew }) => {
    const { delivery, opened } = file;
    // The same holds for what may be a document: two folders called "delivery" can be two cases.
    const isOwnCopy =
      mayBeDocument(opened) && withNewEvidence.has(delivery) && isFirst(key, `documents of ${delivery}`);
    if (isNew || isOwnCopy) return file;
    diagnostics.note(opened.records[0]?.name ?? "", "skipped", GIVEN_TWICE);
    return [];
  });
  return [...groupBy(distinct, ({ delivery }) => delivery).values()];
}

interface Keyed {
  file: DeliveredFile;
  key: string | undefined;
  isNew: boolean;
}

/** The same bundle is a second submission when it comes again beside another invoice.pdf. */
function resubmissionsAmong(all: readonly Keyed[]): (one: Keyed) => boolean {
  const nameOf = ({ file }: Keyed): string => file.opened.records[0]?.name ?? "";
  const byName = groupBy(
    all.filter(({ file }) => mayBeDocument(file.opened)),
    (one) => nameOf(one).toUpperCase(),
  );
  const replacements = [...byName.values()].flatMap(([, ...later]) => later.filter(({ isNew }) => isNew));
  const byDelivery = groupBy(replacements, ({ file }) => file.delivery);
  return (one: Keyed): boolean => {
    const folder = nameOf(one).slice(0, nameOf(one).lastIndexOf("/") + 1);
    const isCase = one.file.opened.items.some(
      ({ content }) => content.role === "evidence" && content.kind.caseOf?.(content.evidence),
    );
    return (
      isCase && (byDelivery.get(one.file.delivery) ?? []).some((other) => nameOf(other).startsWith(folder))
    );
  };
}

function mayBeDocument({ items }: OpenedFile): boolean {
  return items.every(({ content }) => content.role === "other");
}

function holdsEvidence({ items }: OpenedFile): boolean {
  return items.some(({ content }) => content.role === "evidence");
}

function isFolderPart({ records: [record], items: [item] }: OpenedFile): boolean {
  return item?.content.role === "evidence" && item.content.isPart === true && item.record === record;
}
