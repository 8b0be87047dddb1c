// Sorts what came in as evidence. Trust that is found here is only ever offered.

import { addTo, groupBy, memoize } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import type { SignedManifest } from "../core/anchors/signed-manifest.ts";
import type { EvidenceItem, EvidenceKind } from "../evidence/kind.ts";
import { folderOf, topFolderOf } from "../intake/files.ts";
import type { JsonNode } from "../json/node.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { InputNote, InputProblem, InputRecord } from "../report/report.ts";
import type { StatedTrust } from "../trust/stated.ts";
import {
  type Arrival,
  archiveOf,
  type DeliveredFile,
  type Delivery,
  deliveriesOf,
  filesOf,
} from "./deliveries.ts";
import { EvidenceFiles } from "./files.ts";
import { idOf } from "./ids.ts";
import type { GivenFile } from "./inputs.ts";
import type { Item, OpenedFile } from "./open/open.ts";
import type { SavedReview } from "./saved-review/saved-review.ts";

export interface AdmittedItem<Content = unknown> extends EvidenceItem<Content> {
  kind: EvidenceKind;
  /** The given file that held it. */
  fileId: string;
  isFolder: boolean;
  /** The archive that held it, if one did, and then its own file or files. */
  files: InputRecord[];
  /** What was tolerated in reading those. */
  notes: InputNote[];
}

export interface Evidence {
  files: EvidenceFiles;
  /** What was said of each file that is not evidence. It is taken back if the file is a case's document. */
  passedOver: Map<InputRecord, (InputProblem | undefined)[]>;
  items: AdmittedItem[];
  trust: { record: InputRecord; batch: number; stated: StatedTrust }[];
  signedManifests: { record: InputRecord; manifest: SignedManifest }[];
  mappings: { record: InputRecord; document: JsonNode }[];
  reviews: Map<GivenFile, SavedReview>;
  /** The files as they came, in the groups that they came in. */
  deliveries: OpenedFile[][];
}

type Sorted = Omit<Evidence, "reviews" | "items"> & { items: Omit<AdmittedItem, "id">[] };

export function admitEvidence(arrivals: readonly Arrival[], diagnostics: Diagnostics): Evidence {
  const sorted = sort(arrivals.flatMap(filesOf), diagnostics);
  return {
    ...sorted,
    items: sorted.items.map((item, index) => ({ ...item, id: `${idOf(item.record.sha256)}#${index}` })),
    reviews: new Map(
      arrivals.flatMap(({ file, opened: { review } }) => (review ? [[file, review.saved]] : [])),
    ),
  };
}

export function itemsOf<Content>(
  kind: EvidenceKind<Content>,
  { items }: Pick<Evidence, "items">,
): AdmittedItem<Content>[] {
  return items.filter((item): item is AdmittedItem<Content> => item.kind === kind);
}

function sort(files: readonly DeliveredFile[], diagnostics: Diagnostics): Sorted {
  const deliveries = deliveriesOf(files, diagnostics);
  const sorted: Sorted = {
    files: new EvidenceFiles(deliveries.flat()),
    passedOver: new Map(),
    items: [],
    trust: [],
    signedManifests: [],
    mappings: [],
    deliveries: deliveries.map((delivery) => delivery.map(({ opened }) => opened)),
  };
  for (const delivery of deliveries) {
    const errorsBefore = diagnostics.errors.length;
    sortOtherFiles(delivery, sorted, diagnostics);
    for (const piece of piecesIn(delivery, diagnostics.errors.slice(errorsBefore), diagnostics))
      sorted.items.push(piece);
  }
  return sorted;
}

const NOT_ASKED_FOR =
  " It was not checked, because no open case or rulebook asks for a document with its digest.";

/** Sets aside everything that is not evidence, and reports what is of no use. */
function sortOtherFiles(delivery: Delivery, sorted: Sorted, diagnostics: Diagnostics): void {
  const holdsAnything = delivery.some(({ opened }) =>
    opened.items.some(({ content }) => content.role !== "other"),
  );
  const errorsBefore = diagnostics.errors.length;
  for (const { file, opened } of delivery) {
    diagnostics.include(opened.diagnostics);
    for (const item of opened.items) {
      const { record, contained, content } = item;
      const stated = trustIn(item, diagnostics);
      if (stated) sorted.trust.push({ record, batch: file.batch, stated });
      if (content.role === "signed-manifest")
        sorted.signedManifests.push({ record, manifest: content.manifest });
      if (content.role === "mapping") sorted.mappings.push({ record, document: content.document });
      if (content.role !== "other") continue;
      // A cover letter beside evidence is skipped. A file that was picked out as evidence is an error.
      const isSkipped = contained || (holdsAnything && !content.isJson);
      const unchecked = content.isDocument ? NOT_ASKED_FOR : "";
      if (isSkipped) diagnostics.note(record.name, "skipped", `It is ${content.description}.${unchecked}`);
      else diagnostics.error(record.name, `This file is ${content.description}.${unchecked}`);
      sorted.passedOver.set(record, [(isSkipped ? diagnostics.notes : diagnostics.errors).at(-1)]);
    }
  }
  const isOfReview = delivery.some(({ opened, unlisted }) => opened.review || unlisted);
  if (holdsAnything || isOfReview || diagnostics.errors.length > errorsBefore) return;
  diagnostics.error(topFolderOf(delivery[0].file.name), "It holds no evidence that CaseVerify reads.");
  for (const record of delivery.flatMap(({ opened }) => [
    ...opened.records,
    ...opened.setAside.map((one) => one.record),
  ]))
    addTo(sorted.passedOver, record, diagnostics.errors.at(-1));
}

/** Evidence can carry trust settings in the same file. Bad ones take nothing from the evidence. */
function trustIn({ record, content }: Item, diagnostics: Diagnostics): StatedTrust | undefined {
  if (content.role !== "evidence") return content.role === "trust" ? content.stated : undefined;
  try {
    return content.kind.trustIn?.({ record, content: content.evidence });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    diagnostics.note(record.name, "skipped", `Its trustConfig cannot be offered. ${error.message}`);
    return undefined;
  }
}

const notesByName: (opened: OpenedFile) => ReadonlyMap<string, InputNote[]> = memoize(({ diagnostics }) =>
  groupBy(diagnostics.notes, ({ input }) => input),
);

/** The pieces of evidence in a delivery: its folders, each gathered into one, and then its single files. */
function piecesIn(
  delivery: Delivery,
  unread: readonly InputProblem[],
  diagnostics: Diagnostics,
): Sorted["items"] {
  const read = delivery.flatMap((from) =>
    from.opened.items.flatMap(({ record, contained, content }) =>
      content.role === "evidence" ? [{ ...content, content: content.evidence, record, contained, from }] : [],
    ),
  );
  const origins = new Map(read.map(({ record, from }) => [record, from]));
  const pieceOf = (
    kind: EvidenceKind,
    record: InputRecord,
    content: unknown,
    members: [InputRecord, ...InputRecord[]],
  ): Sorted["items"][number] => {
    const { file, opened, delivery: deliveryId } = origins.get(members[0]) as DeliveredFile;
    const archive = archiveOf(members[0], opened);
    const [outermost = members[0]] = opened.records;
    return {
      kind,
      record,
      content,
      fileId: file.id,
      isFolder: members[0] !== record,
      directory: `${deliveryId} ${archive} ${folderOf(record.name)}`,
      files: outermost === members[0] ? members : [outermost, ...members],
      notes: members.flatMap(
        (member) => notesByName((origins.get(member) as DeliveredFile).opened).get(member.name) ?? [],
      ),
    };
  };
  const parts = groupBy(
    read.filter(({ isPart }) => isPart),
    ({ kind }) => kind,
  );
  const folders = [...parts].flatMap(([kind, files]) =>
    (kind.gather?.(files, unread, diagnostics) ?? []).map(({ record, content, members }) =>
      pieceOf(kind, record, content, members),
    ),
  );
  const singles = read.filter(({ isPart, kind, record, contained, content }) => {
    if (isPart) return false;
    const isBeside = (folder: { kind: EvidenceKind; record: InputRecord }): boolean =>
      folder.kind !== kind && record.name.startsWith(folderOf(folder.record.name));
    if (!contained || !kind.isLoneMessage?.(content) || !folders.some(isBeside)) return true;
    const advice =
      "It is a single A2A message. To compare it with its receipt, give it as that message's body.";
    diagnostics.note(record.name, "skipped", advice);
    return false;
  });
  return [
    ...folders,
    ...singles.map(({ kind, record, content }) => pieceOf(kind, record, content, [record])),
  ];
}
