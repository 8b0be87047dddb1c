// What the reviewer does with the rulebook that takes a queue's patterns.
import { fileNamePart } from "../../base/file-name.ts";
import { digestOf } from "../../crypto/digest.ts";
import { type Draft, writeDraft } from "../../evidence/case/authoring/index.ts";
import { grownBy, type Pattern } from "../../evidence/case/patterns/index.ts";
import { parseJson } from "../../json/read.ts";
import type { PatternBook } from "../engine/queries/patterns.ts";
import { pickedText } from "../shell/picking.ts";
import { withdraw } from "../store/inputs.ts";
import { saveFile } from "../ui/index.ts";

function fileNameOf({ id, version }: Draft): string {
  return `${fileNamePart(`${id}-${version}`)}.rulebook.json`;
}

/** Verifies the queue again with these patterns as rules, and returns the rulebook as it is then. */
export function applyPatterns(book: PatternBook, patterns: readonly Pattern[]): PatternBook {
  const draft = grownBy(book.draft, patterns, book.inUse !== undefined);
  const text = writeDraft(draft);
  const inUse = digestOf(parseJson(text));
  withdraw(book.inUse ? [book.inUse] : [], [pickedText(fileNameOf(draft), text)]);
  return { ...book, draft, inUse };
}

export function saveRulebook({ draft }: PatternBook): void {
  saveFile(fileNameOf(draft), writeDraft(draft), "application/json");
}
