import { inSentence } from "../base/text.ts";

/** One code of one kind of evidence. Page, terminal, reports and docs all read these entries. */
export interface CodeEntry<CheckId extends string = string> {
  check: CheckId;
  severity: "failure" | "notice";
  /** A word or two, for a label on the graph. */
  tag: string;
  meaning: string;
  /** What to do or ask for next, addressed to the reviewer. */
  ask: string;
  /** The same, addressed to the other party. It completes "Please …". */
  request?: string;
}

export interface CheckEntry {
  layer: string;
  title: string;
}

/** For a failure that the other party can mend: one wording serves as advice and as request. */
export function needing(item: string): Pick<CodeEntry, "ask" | "request"> {
  return { ask: `Ask for ${item}.`, request: `send ${item}.` };
}

/** A code's meaning as it reads in the middle of a sentence. */
export function clauseOf({ meaning }: Pick<CodeEntry, "meaning">): string {
  return inSentence(meaning).replace(/^A /, "a ").replace(/\.$/, "");
}
