// Where each piece of evidence was found. Names cannot say: two archives or two drops may share one.
import { groupBy, memoize } from "../base/collections.ts";
import type { UnreadableFile } from "../intake/unreadable.ts";
import type { InputNote, InputRecord } from "../report/report.ts";
import type { Evidence, EvidenceItem } from "./admit-evidence.ts";
import type { OpenedFile } from "./open/open.ts";

export interface Whereabouts {
  /** The same for two items only if they lay in one folder, and came together. */
  directoryOf: (item: EvidenceItem) => string;
  /** The archive that held the item, if one did, and then the item's own file or files. */
  filesOf: (item: EvidenceItem) => InputRecord[];
  /** What was tolerated in reading those. */
  notesOn: (item: EvidenceItem) => InputNote[];
  unreadable: UnreadableFile[];
}

export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

const notesByName: (opened: OpenedFile) => ReadonlyMap<string, InputNote[]> = memoize(({ diagnostics }) =>
  groupBy(diagnostics.notes, ({ input }) => input),
);

export function whereaboutsIn({ deliveries }: Evidence): Whereabouts {
  const origins = new Map<InputRecord, { delivery: number; opened: OpenedFile }>();
  for (const [delivery, files] of deliveries.entries())
    for (const opened of files)
      for (const { record } of opened.items) origins.set(record, { delivery, opened });
  const archiveOf = (record: InputRecord): InputRecord | undefined => {
    const outermost = origins.get(record)?.opened.records[0];
    return outermost === record ? undefined : outermost;
  };
  const recordsOf = ({ record, content }: EvidenceItem): InputRecord[] =>
    content.kind === "store" ? content.records : [record];
  return {
    directoryOf: ({ record, copy }) =>
      `${origins.get(record)?.delivery} ${copy.archive} ${folderOf(record.name)}`,
    filesOf: memoize((item) => {
      const own = recordsOf(item);
      const archive = own[0] && archiveOf(own[0]);
      return archive ? [archive, ...own] : own;
    }),
    notesOn: memoize((item) =>
      recordsOf(item).flatMap((record) => {
        const opened = origins.get(record)?.opened;
        return (opened && notesByName(opened).get(record.name)) ?? [];
      }),
    ),
    unreadable: deliveries.flat().flatMap(({ unreadable }) => unreadable),
  };
}
