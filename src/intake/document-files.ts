import type { InputRecord } from "../report/report.ts";

/** The files of the evidence, as one bundle's documents look for them. */
export interface DocumentFiles {
  withDigest(sha256: string): InputRecord | undefined;
  /** The files that have the document's name and lie with the bundle. */
  namesakesOf(document: { name: string; sha256: string }): InputRecord[];
  /** Whether one of those can only be meant for this bundle. */
  isOwn(namesake: InputRecord): boolean;
  /** Whether another open case takes it for one of its documents. Known only once every case was looked at. */
  isAccountedFor?(namesake: InputRecord): boolean;
}
