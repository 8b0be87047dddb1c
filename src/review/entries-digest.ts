// A short digest of what the reviewers wrote. It is printed where they sign, so that the paper pins the saved review.

import { sha256Hex } from "../crypto/sha256.ts";
import { canonicalText } from "../json/canonical.ts";
import { parseJson } from "../json/read.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { historyOf } from "./standing.ts";

/** 80 bits, which nobody can match by trying other entries. */
const DIGITS = 20;

/** Of the entries on these results, each with its subject and root. Undefined if there is no entry. */
export function entriesDigest(
  reviewer: Pick<ReviewerPart, "results">,
  results: readonly { id: string; subject: string; computed_root?: string }[],
): string | undefined {
  const texts = results.flatMap(({ id, subject, computed_root: root = "" }) => {
    const history = historyOf(reviewer, id);
    return history.length > 0 ? canonicalText(parseJson(JSON.stringify([subject, root, history]))) : [];
  });
  if (texts.length === 0) return undefined;
  return sha256Hex(texts.sort().join("\n"))
    .slice(0, DIGITS)
    .replace(/.{4}(?!$)/g, "$& ");
}
