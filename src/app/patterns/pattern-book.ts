// What the reviewer does with the rulebook that takes a queue's patterns.
import { fileNamePart } from "../../base/file-name.ts";
import { toUtf8 } from "../../base/text.ts";
import { digestOf } from "../../crypto/digest.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { type Draft, writeDraft } from "../../evidence/case/authoring/index.ts";
import { type Pattern, withPatterns } from "../../evidence/case/patterns/index.ts";
import { parseJson } from "../../json/read.ts";
import type { PatternBook } from "../engine/queries/patterns.ts";
import { pickedText } from "../shell/picking.ts";
import { applyRulebook } from "../store/inputs.ts";
import { saveFile } from "../ui/index.ts";

function fileNameOf({ id, version }: Draft): string {
  return `${fileNamePart(`${id}-${version}`)}.rulebook.json`;
}

/** Verifies the queue again with these patterns as rules, and returns the rulebook as it is then. */
export function applyPatterns(book: PatternBook, patterns: readonly Pattern[]): PatternBook {
  const draft = withPatterns(book.draft, patterns);
  const text = writeDraft(draft);
  const inUse = { digest: digestOf(parseJson(text)), fileDigest: sha256Hex(toUtf8(text)) };
  applyRulebook(pickedText(fileNameOf(draft), text), inUse.digest, book.inUse);
  return { ...book, draft, inUse };
}

export function saveRulebook({ draft }: PatternBook): void {
  saveFile(fileNameOf(draft), writeDraft(draft), "application/json");
}
