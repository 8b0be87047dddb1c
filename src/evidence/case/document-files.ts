// Which files of the evidence a bundle's documents may be. Half of all invoices are called invoice.pdf,
// so a name counts only where no other case could be meant.
import { addTo, groupBy, memoize } from "../../base/collections.ts";
import type { InputRecord } from "../../report/report.ts";
import type { EvidenceFile, EvidenceItem, Run } from "../kind.ts";
import type { CaseContent } from "./recognize.ts";
import type { DocumentFiles } from "./verify/documents.ts";

function baseName(name: string): string {
  return (name.split(/[\\/]/).at(-1) ?? "").normalize("NFC");
}

/** The indexes are built only once a case names a document. */
export function documentFilesFor(
  items: readonly EvidenceItem<CaseContent>[],
  run: Run,
): (item: EvidenceItem) => DocumentFiles {
  const byDigest = memoize(({ files }: Run) => groupBy(files, ({ record }) => record.sha256));
  const places = memoize(({ files }: Run) => placesOf(files, items));
  return ({ record }) => ({
    withDigest(sha256): InputRecord | undefined {
      const copies = byDigest(run).get(sha256);
      if (!copies || copies.length === 1) return copies?.[0].record;
      // Of several copies, the case's own is the one to file with it.
      const { byRecord, byDigestIn } = places(run);
      const near = byRecord.get(record)?.searched.map((folder) => byDigestIn.get(`${folder} ${sha256}`));
      return near?.find(Boolean) ?? copies[0].record;
    },
    named(name): InputRecord | undefined {
      const { byRecord, casesIn, byNameIn } = places(run);
      return (byRecord.get(record)?.searched ?? [])
        .filter((folder) => casesIn.get(folder)?.size === 1)
        .flatMap((folder) => byNameIn.get(`${folder} ${baseName(name)}`) ?? [])
        .find((file) => file !== record);
    },
  });
}

interface Places {
  byRecord: ReadonlyMap<InputRecord, EvidenceFile>;
  /** By folder: the cases whose bundles lie in it or below it. */
  casesIn: ReadonlyMap<string, ReadonlySet<string | undefined>>;
  byNameIn: ReadonlyMap<string, InputRecord[]>;
  byDigestIn: ReadonlyMap<string, InputRecord>;
}

function placesOf(files: readonly EvidenceFile[], items: readonly EvidenceItem<CaseContent>[]): Places {
  const byRecord = new Map(files.map((file) => [file.record, file]));
  const casesIn = new Map<string, Set<string | undefined>>();
  for (const { record, content } of items)
    if (content.type === "bundle")
      for (const folder of byRecord.get(record)?.folders ?? [])
        casesIn.set(folder, (casesIn.get(folder) ?? new Set()).add(content.bundle.majorityCaseId));
  const [byNameIn, byDigestIn] = [new Map<string, InputRecord[]>(), new Map<string, InputRecord>()];
  for (const { record, folders } of files)
    for (const folder of folders) {
      if (casesIn.get(folder)?.size !== 1) continue;
      addTo(byNameIn, `${folder} ${baseName(record.name)}`, record);
      byDigestIn.set(`${folder} ${record.sha256}`, record);
    }
  return { byRecord, casesIn, byNameIn, byDigestIn };
}
