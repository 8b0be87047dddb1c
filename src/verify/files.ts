// Every file of the evidence with the folders that hold it, whatever it contains.
import type { EvidenceFile } from "../evidence/kind.ts";
import type { InputRecord } from "../report/report.ts";
import { archiveOf, type DeliveredFile } from "./deliveries.ts";

/** Files that were picked one by one count as lying in one folder, even if they came in separate drops. */
const LOOSE = "loose";

export function filesIn({ opened, delivery }: DeliveredFile): EvidenceFile[] {
  const [outermost] = opened.records;
  if (!outermost) return [];
  // A folder inside an archive is told by the archive's digest, since two archives may share a name.
  const foldersOf = (record: InputRecord): string[] =>
    [...record.name.matchAll(/\//g)]
      .map(({ index }) => `${delivery} ${archiveOf(record, opened)} ${record.name.slice(0, index)}`)
      .reverse();
  const isLoose = !opened.contained && opened.fromArchive === undefined;
  const outer = [...foldersOf(outermost), ...(isLoose ? [LOOSE] : [])];
  return opened.records.map((record) => {
    if (record === outermost)
      return { record, folders: outer, searched: [...outer.slice(0, 1), ...(isLoose ? [LOOSE] : [])] };
    const inner = foldersOf(record);
    return {
      record,
      folders: [...inner, ...outer.filter((folder) => folder !== LOOSE)],
      searched: inner.slice(0, 1),
    };
  });
}
