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
