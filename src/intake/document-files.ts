import type { InputRecord } from "../report/report.ts";

/** The files of the evidence, as one bundle's documents look for them. */
export interface DocumentFiles {
  withDigest(sha256: string): InputRecord | undefined;
  /** Every file with this digest came in the folder of another case. */
  isOnlyNeighbours(sha256: string): boolean;
  /** The files of this name that can only be meant for this case. */
  named(name: string): InputRecord[];
}
