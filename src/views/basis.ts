import { digestMark, distinctNames } from "../base/distinct-names.ts";
import type { InputNote, InputRecord, TrustRecord } from "../report/report.ts";
import type { ResultDetails } from "./details.ts";

/** What one result was made from. File names can repeat, so a result's `inputs` are not enough to find it. */
export interface Basis {
  /** The piece of evidence that the result is of, or lies inside. */
  itemId: string;
  /** The file that the reviewer opened it with. */
  fileId: string;
  /** Any archive that held it, and its own files. */
  files: readonly InputRecord[];
  notes: readonly InputNote[];
  /** Only what bears on this result. */
  trust: () => TrustRecord[];
}

export type Judged = ResultDetails & { readonly basis: Basis };

/** Names the file of any of these results, so that two files called `bundle.json` can be told apart. */
export function fileLabeller(all: readonly Judged[]): (details: Judged) => string {
  const files = new Map(all.map((details) => [fileKey(details), details]));
  const names = distinctNames(
    [...files.values()].map(({ result, basis }) => ({
      name: result.inputs[0] ?? "",
      mark: digestMark(basis.itemId),
    })),
  );
  const labels = new Map([...files.keys()].map((file, index) => [file, names[index]]));
  return (details: Judged): string => labels.get(fileKey(details)) ?? details.result.inputs[0] ?? "";
}

function fileKey({ result, basis }: Judged): string {
  return `${basis.itemId} ${result.inputs[0]}`;
}
