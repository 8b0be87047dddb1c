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
  /** Set for a notice that can be an open question: what would settle it. It completes "Ask for …". */
  needed?: string;
}

export interface CheckEntry {
  layer: string;
  title: string;
}

/** What the page, the terminal and the reports say about one kind of result. */
export interface KindWords {
  /** Stands before the result's subject: "Case", "Agent Card of". */
  subject: string;
  /** What the terminal advises when nothing failed, but no trust anchors the result. */
  anchorAdvice?: string;
  /** The key that the page asks for. `label` completes "Add the …". */
  anchoringKey?: { label: string; role: string };
}

/** All the fixed wording of one kind of result. */
export interface Catalogue {
  words: KindWords;
  checks: Readonly<Record<string, Pick<CheckEntry, "title">>>;
  codes: Readonly<Record<string, CodeEntry>> | ((code: string) => CodeEntry);
  /** What a result does not establish: one text, or one for each decision. */
  limits: string | Readonly<Record<string, string>>;
  /** The notices that must be shown wherever the decision is shown. */
  qualifiers?: readonly string[];
}

export type Advice = Pick<CodeEntry, "ask" | "request">;

export function failure<C extends string>(
  check: C,
  tag: string,
  meaning: string,
  advice: Advice,
): CodeEntry<C> {
  return { check, severity: "failure", tag, meaning, ...advice };
}

export function notice<C extends string>(check: C, tag: string, meaning: string, ask: string): CodeEntry<C> {
  return { check, severity: "notice", tag, meaning, ask };
}

/** Words one missing item both as advice to the reviewer and as a request to the other party. */
export function needing(item: string): Advice {
  return { ask: `Ask for ${item}.`, request: `send ${item}.` };
}

/** A code's meaning as it reads in the middle of a sentence. */
export function clauseOf({ meaning }: Pick<CodeEntry, "meaning">): string {
  return inSentence(meaning).replace(/^A /, "a ").replace(/\.$/, "");
}
