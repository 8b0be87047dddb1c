// Whoever seals must not believe that a file is protected when nothing commits to it.
import { sha256OfFile } from "../crypto/sha256.ts";
import type { InputRecord } from "../report/report.ts";
import type { SealedCase } from "../report/sealing.ts";
import type { Evidence } from "../verify/admit-evidence.ts";
import { isAmong } from "../verify/documents-used.ts";

/** `used` are the files of the drafts, captures and receipts. An archive is named only by what is in it. */
export async function unusedFileWarnings(
  { deliveries, files }: Evidence,
  used: ReadonlySet<InputRecord>,
  sealed: readonly SealedCase[],
  isExtending: boolean,
): Promise<string[]> {
  const documents = new Set<InputRecord>();
  for (const { bytes } of sealed.flatMap((one) => one.documents))
    for (const record of files.withDigest(await sha256OfFile(bytes))) documents.add(record);
  return deliveries.flat().flatMap(({ records, items, setAside, unreadable }) => {
    // A folder of sealed cases also holds their manifests, their time-stamps and the documents of other cases.
    if (isExtending && items.every(({ contained }) => contained)) return [];
    const own = [...records, ...setAside.map(({ record }) => record)];
    const isDocument = isAmong(own.filter((record) => documents.has(record)));
    const unused = [
      ...items
        .filter(({ record, content }) => content.role !== "mapping" && !used.has(record))
        .map(({ record }) => record),
      ...setAside.filter(({ isArchive }) => !isArchive).map(({ record }) => record),
      ...unreadable,
    ];
    return unused
      .filter(({ name }) => !isDocument(name))
      .map(
        ({ name }) => `${name} was not used: nothing in it was sealed, and no event lists it as a document.`,
      );
  });
}
