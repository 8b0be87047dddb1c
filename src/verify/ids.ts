// A result's id comes from the content of its evidence. So it is the same in every review, under any file name.

import { sortedUnique } from "../base/collections.ts";
import { sha256Hex } from "../crypto/sha256.ts";

const DIGITS = 16;

/**
 * `misfits` are the digests of the files that came with it and are not those that it commits to, such as a swapped
 * invoice. They make it another submission. A true document does not, so it can be opened later.
 */
export function idOf(sha256: string, misfits: readonly string[] = []): string {
  const mark = misfits.length > 0 ? `-${sha256Hex(sortedUnique(misfits).join()).slice(0, DIGITS)}` : "";
  return sha256.slice(0, DIGITS) + mark;
}

/** The id of a thread, a task or an audit is that of its evidence, then "/" and more. */
export function evidenceIdOf(resultId: string): string {
  return resultId.split("/")[0] ?? resultId;
}

/** The id that the result would have if nothing had come with its file. */
export function withoutMisfits(resultId: string): string {
  return resultId.slice(0, DIGITS) + resultId.slice(evidenceIdOf(resultId).length);
}
