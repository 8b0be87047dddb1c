// A pattern as it is shown, and as it joins a rulebook. This is plain data, which the page gets from its worker.

import { capitalize, count, formatNumber } from "../../../base/text.ts";
import type { Profile } from "../../../core/rules/profile/profile.ts";
import { type Draft, type DraftRule, type DraftTable, EMPTY_DRAFT, renamed } from "../authoring/draft.ts";
import { pickAll } from "../authoring/pick.ts";
import { versioned } from "../authoring/versions.ts";
import { columnInWords, fieldInWords, ruleInWords } from "../authoring/wording.ts";
import { formJson, writeDraft } from "../authoring/write-draft.ts";

/** What a pattern adds to a rulebook: a rule, or the columns of a document's name and digest. */
export interface Addition {
  /** Only as much of them as it names. */
  tables: DraftTable[];
  asks: DraftRule | Draft["documents"][number];
  /** Empty unless it reads times that state no offset. */
  utcOffset: string;
}

export interface BreakingCase {
  id: string;
  subject: string;
  /** Its first findings, with their values. */
  messages: string[];
}

export interface Pattern extends Addition {
  sentence: string;
  /** In how many cases it was applied and held. */
  kept: number;
  breaking: BreakingCase[];
}

/** The patterns among the intact cases of one profile. */
export interface Search {
  profile: Pick<Profile, "id" | "title">;
  searched: number;
  /** Those that cases break come first. */
  patterns: Pattern[];
}

export function sentenceFor({ tables, asks }: Addition): string {
  if ("form" in asks) return ruleInWords(tables, asks);
  return `${capitalize(fieldInWords(tables, asks.name))} names a document that has the ${columnInWords(tables, asks.sha256)} beside it`;
}

export function rulebookIdFor(profileId: string): string {
  return `${profileId}-patterns`;
}

/** It is for that profile alone, because under another an "invoice" may hold other values. */
export function emptyRulebookFor({ id, title }: Search["profile"]): Draft {
  return { ...EMPTY_DRAFT, id: rulebookIdFor(id), title: `Patterns: ${title}`, profiles: [id] };
}

/** The draft with the pattern in it, or `before` itself if that already asks the same. */
function withPattern(before: Draft, { tables, asks, utcOffset }: Addition): Draft {
  const { draft, nameOf } = pickAll({ ...before, utcOffset: before.utcOffset || utcOffset }, tables);
  if ("form" in asks) {
    const rule = renamed(asks, nameOf);
    const meaningOf = (one: DraftRule): string => JSON.stringify(formJson(draft.tables, one));
    const isKnown = draft.rules.map(meaningOf).includes(meaningOf(rule));
    return isKnown ? before : { ...draft, rules: [...draft.rules, rule] };
  }
  const [name, sha256] = [nameOf(asks.name), nameOf(asks.sha256)];
  const isKnown = draft.documents.some((other) => other.name === name && other.sha256 === sha256);
  return isKnown ? before : { ...draft, documents: [...draft.documents, { name, sha256 }] };
}

export function withPatterns(draft: Draft, patterns: readonly Addition[]): Draft {
  return patterns.reduce(withPattern, draft);
}

/** A rulebook that has decided cases grows under its next version, since reports name it by that. */
export function grownBy(draft: Draft, patterns: readonly Addition[], isInUse: boolean): Draft {
  const grown = withPatterns(draft, patterns);
  if (!isInUse) return grown;
  return { ...grown, version: versioned(grown, new Map([[draft.version, writeDraft(draft)]])).version };
}

export function isNewTo(draft: Draft, pattern: Addition): boolean {
  return withPattern(draft, pattern) !== draft;
}

/** "12 cases break a pattern that the other 183 keep." */
export function headlineFor(searched: number, patterns: readonly Pattern[]): string {
  const breaking = new Set(patterns.flatMap((pattern) => pattern.breaking.map(({ id }) => id))).size;
  if (patterns.length === 0) return `No pattern was found in ${count(searched, "case")}.`;
  if (breaking === 0)
    return `${count(patterns.length, "pattern")} ${patterns.length === 1 ? "holds" : "hold"} in ${searched === 1 ? "the one case" : `all ${formatNumber(searched)} cases`}.`;
  const start = `${count(breaking, "case breaks", "cases break")} a pattern`;
  const others = searched - breaking;
  if (others === 0) return `${start}.`;
  return `${start} that the other ${others === 1 ? "keeps" : `${formatNumber(others)} keep`}.`;
}

/** "Broken by 5 cases, kept by 195". */
export function tallyFor({ kept, breaking }: Pattern): string {
  return breaking.length === 0
    ? `Kept by ${count(kept, "case")}`
    : `Broken by ${count(breaking.length, "case")}, kept by ${formatNumber(kept)}`;
}
