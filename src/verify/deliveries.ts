// Groups the opened files as they arrived. A saved review brings its evidence back in its first groups.
import { groupBy } from "../base/collections.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord } from "../report/report.ts";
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
}

export type Delivery = [DeliveredFile, ...DeliveredFile[]];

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

/** A delivery that an earlier one holds whole is left out, so that merging reviews does not pile up their files. */
export function deliveriesOf(files: readonly DeliveredFile[], diagnostics: Diagnostics): Delivery[] {
  const keyOf = ({ opened }: DeliveredFile): string | OpenedFile => {
    const [record] = opened.records;
    return record ? `${record.sha256} ${record.name}` : opened;
  };
  const earlier: Map<unknown, unknown>[] = [];
  return [...groupBy(files, ({ delivery }) => delivery).values()].flatMap((delivery): Delivery[] => {
    const byKey = groupBy(delivery, keyOf);
    const keys = [...byKey.keys()];
    const isRepeat = earlier.some((other) => keys.every((key) => other.has(key)));
    earlier.push(byKey);
    for (const same of byKey.values())
      for (const { opened } of same.slice(isRepeat ? 0 : 1))
        diagnostics.note(opened.records[0]?.name ?? "", "skipped", "It was given twice, and read once.");
    return isRepeat ? [] : [[...byKey.values()].map(([first]) => first) as Delivery];
  });
}
