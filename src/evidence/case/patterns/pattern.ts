// A pattern as it is shown, and as it joins a rulebook. This is plain data, which the page gets from its worker.

import { capitalize, count, formatNumber } from "../../../base/text.ts";
import type { Profile } from "../../../core/rules/profile/profile.ts";
import {
  columnNamed,
  type Draft,
  type DraftColumn,
  type DraftRule,
  type DraftTable,
  EMPTY_DRAFT,
  newRule,
} from "../authoring/draft.ts";
import { accept, withColumn } from "../authoring/pick.ts";
import { versioned } from "../authoring/versions.ts";
import { columnInWords, fieldInWords, ruleInWords } from "../authoring/wording.ts";
import { writeDraft } from "../authoring/write-draft.ts";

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

/** The draft with the pattern in it. `isNew` says that it did not ask the same before. */
export function withPattern(
  before: Draft,
  { tables, asks, utcOffset }: Addition,
): { draft: Draft; isNew: boolean } {
  const rule = "form" in asks ? asks : newRule("same", { columns: [asks.name, asks.sha256] });
  let { draft, isNew } = accept(before, { tables, rule });
  if (!("form" in asks)) {
    const [name, sha256] = (draft.rules.at(-1) as DraftRule).columns as [string, string];
    isNew = !before.documents.some((other) => other.name === name && other.sha256 === sha256);
    draft = { ...draft, rules: before.rules, documents: [...before.documents, { name, sha256 }] };
  }
  if (!isNew) return { draft: before, isNew };
  // A column that the reviewer already has keeps their settings.
  const optional = tables.flatMap(({ eventType, each, columns }) =>
    columns.flatMap(({ path, optional: isOptional }) => (isOptional ? { eventType, each, path } : [])),
  );
  const added = draft.tables.flatMap(({ eventType, each, columns }): DraftColumn[] =>
    columns.filter(
      ({ name, path }) =>
        !columnNamed(before.tables, name) &&
        optional.some((one) => one.eventType === eventType && one.each === each && one.path === path),
    ),
  );
  for (const column of added) draft = withColumn(draft, { ...column, optional: true });
  return { draft: { ...draft, utcOffset: before.utcOffset || utcOffset }, isNew };
}

export function withPatterns(draft: Draft, patterns: readonly Addition[]): Draft {
  return patterns.reduce((grown, pattern) => withPattern(grown, pattern).draft, draft);
}

/** A rulebook that has decided cases grows under its next version, since reports name it by that. */
export function grownBy(draft: Draft, patterns: readonly Addition[], isInUse: boolean): Draft {
  const grown = withPatterns(draft, patterns);
  if (!isInUse) return grown;
  return { ...grown, version: versioned(grown, new Map([[draft.version, writeDraft(draft)]])).version };
}

export function isNewTo(draft: Draft, pattern: Addition): boolean {
  return withPattern(draft, pattern).isNew;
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
