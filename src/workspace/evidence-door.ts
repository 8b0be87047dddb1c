// Sorts what came in as evidence. Trust material found here is only ever offered.

import { counter, groupBy } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import type { Log } from "../intake/log.ts";
import type { Item, OpenedFile } from "../intake/open.ts";
import type { SavedReview } from "../intake/saved-review.ts";
import type { InputRecord } from "../result/report.ts";
import { trustFileOfTaskSettings } from "../trust/task-settings.ts";
import type { DeskFile } from "./desk.ts";
import { withStoresGathered } from "./stores.ts";

export interface Arrival {
  file: DeskFile;
  opened: OpenedFile;
}

export interface EvidenceItem extends Item {
  /** Taken from the content, so that notes find their result again whatever the file is called. */
  id: string;
  /** The desk file that held it. */
  fileId: string;
  /** Something that arrived with it could not be read. */
  besideUnreadable: boolean;
}

export interface Evidence {
  records: InputRecord[];
  items: EvidenceItem[];
  unreadExchanges: string[];
  /** By the file that held them. */
  trustItems: Map<DeskFile, Item[]>;
  reviews: Map<DeskFile, SavedReview>;
  /** The files as they came, in the groups that they came in. */
  deliveries: OpenedFile[][];
}

const TRUST_KINDS: readonly string[] = ["roots", "trust-file", "profile"];

export function isTrustMaterial({ content }: Item): boolean {
  return TRUST_KINDS.includes(content.kind);
}

export function sortEvidence(arrivals: readonly Arrival[], log: Log): Evidence {
  const evidence: Evidence = {
    records: [],
    items: [],
    trustItems: new Map(),
    reviews: new Map(),
    deliveries: [],
    unreadExchanges: [],
  };
  const parts = withoutRepeats(
    arrivals.flatMap((arrival) => partsOf(arrival, evidence)),
    log,
  );
  const copyNumber = counter<string>();
  for (const batch of groupBy(parts, ({ delivery }) => delivery).values()) {
    evidence.deliveries.push(batch.map(({ opened }) => opened));
    const items = batch.flatMap(({ opened }) => opened.items);
    const holdsAnything = items.some(({ content }) => content.kind !== "other");
    const errorsBefore = log.errors.length;
    for (const { file, opened } of batch) {
      log.include(opened.log);
      evidence.unreadExchanges.push(...opened.unreadExchanges);
      for (const record of opened.records) evidence.records.push(record);
      for (const item of opened.items) passOver(item, holdsAnything, log);
      const offered = opened.items.flatMap((item) => (isTrustMaterial(item) ? item : trustInside(item, log)));
      if (offered.length > 0)
        evidence.trustItems.set(file, (evidence.trustItems.get(file) ?? []).concat(offered));
    }
    if (!holdsAnything && log.errors.length === errorsBefore && !batch.some(({ opened }) => opened.review)) {
      log.error(topFolderOf(batch[0].file.name), "It holds no evidence that CaseVerify reads.");
    }
    const besideUnreadable = batch.some(({ opened }) => opened.log.errors.length > 0);
    const held = batch.flatMap(({ file, opened }) =>
      opened.items
        .filter((item) => item.content.kind !== "other" && !isTrustMaterial(item))
        .map((item) => ({ ...item, fileId: file.id })),
    );
    for (const item of withStoresGathered(held, log.errors.slice(errorsBefore), log)) {
      const digest = item.record.sha256.slice(0, 16);
      const copy = copyNumber(digest);
      evidence.items.push({ ...item, besideUnreadable, id: copy === 1 ? digest : `${digest}-${copy}` });
    }
  }
  return evidence;
}

/** Task Evidence can come with trust settings in the same file. Bad ones take nothing from the evidence. */
function trustInside(item: Item, log: Log): Item[] {
  const settings = item.content.kind === "task-evidence" && item.content.evidence.offeredTrust;
  try {
    return settings
      ? [{ ...item, content: { kind: "trust-file", file: trustFileOfTaskSettings(settings) } }]
      : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    log.note(item.record.name, "skipped", `Its trustConfig cannot be offered. ${error.message}`);
    return [];
  }
}

export function topFolderOf(name: string): string {
  return name.split("/").find(Boolean) ?? name;
}

interface Part extends Arrival {
  delivery: string;
}

/** A saved review brings its evidence back in the groups that it first arrived in. */
function partsOf({ file, opened }: Arrival, evidence: Evidence): Part[] {
  if (!opened.review) return [{ file, opened, delivery: String(file.batch) }];
  evidence.reviews.set(file, opened.review.saved);
  const restored = opened.review.evidence.map((inner) => ({
    file,
    opened: inner.opened,
    delivery: `${file.id}/${inner.batch}`,
  }));
  return [{ file, opened, delivery: file.id }, ...restored];
}

/** The same file opened twice is one piece of evidence, and not two submissions. */
function withoutRepeats(parts: readonly Part[], log: Log): Part[] {
  const timesSeen = counter<string>();
  return parts.filter(
    ({
      delivery,
      opened: {
        records: [record],
        items: [item],
      },
    }) => {
      // Two folders can have a file in common, and each needs its own.
      const scope = item?.content.kind === "store-file" && item.record === record ? delivery : "";
      if (!record || timesSeen(`${scope} ${record.sha256} ${record.name}`) === 1) return true;
      log.note(record.name, "skipped", "It was given twice, and read once.");
      return false;
    },
  );
}

/** A cover letter beside evidence is skipped. A file that was picked out as evidence is an error. */
function passOver({ record, contained, content }: Item, besideEvidence: boolean, log: Log): void {
  if (content.kind !== "other") return;
  if (contained || (besideEvidence && !content.isJson))
    log.note(record.name, "skipped", `It is ${content.description}.`);
  else log.error(record.name, `This file is ${content.description}.`);
}
