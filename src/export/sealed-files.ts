// The files of a run of sealing, as the command line and the page both lay them out.
import { counter } from "../base/collections.ts";
import { fileNamePart } from "../base/file-name.ts";
import type { SealedCase } from "../report/sealing.ts";
import { csvText, digestCell } from "./csv.ts";

/** One list for the records office to keep, to give to a reviewer, and to have stamped. */
export function rootsCsv(cases: readonly SealedCase[]): string {
  const hasEditions = cases.some((sealed) => sealed.extends.length > 0);
  return csvText(
    ["Case", "Root", "Profile", ...(hasEditions ? ["Extends"] : [])],
    cases.map((sealed) => [
      sealed.caseId,
      digestCell(sealed.root),
      digestCell(sealed.profileSha256),
      ...(hasEditions ? [sealed.extends.map(digestCell).join(" ")] : []),
    ]),
  );
}

/** Each case with a folder name of its own, also on a disk that ignores capitals. */
export function inFolders(cases: readonly SealedCase[]): (SealedCase & { folder: string })[] {
  const copyNumber = counter<string>();
  return cases.map((sealed) => {
    const name = fileNamePart(sealed.caseId);
    const copy = copyNumber(name.toLowerCase());
    return { ...sealed, folder: copy === 1 ? name : `${name}.${copy}` };
  });
}
