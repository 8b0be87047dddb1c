// The tables and columns that the cases of one profile have between them, as a draft without rules.

import { addTo, groupBy } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { readTime } from "../../../base/time.ts";
import type { Context } from "../../../core/context.ts";
import { type Draft, EMPTY_DRAFT } from "../authoring/draft.ts";
import { type ColumnSource, pick } from "../authoring/pick.ts";
import { type Field, type SurveyedTable, surveyCase } from "../authoring/survey.ts";
import { areAmendments } from "./amendments.ts";
import { isIdentifier, isMeasure, isMoney, isUpperLimit } from "./names.ts";
import { type Cases, rare } from "./shares.ts";
import type { Variation } from "./variations.ts";

/** Every pair of tables is compared, and every three numbers. */
const MOST = { tables: 40, columns: 30 };
/** What fewer cases have may be a name that is used as a key, and must not be written into a rulebook. */
const LEAST_CASES = 3;
const WHO_ACTED = /^\/event\/(actor|organization)$/;

type Seen<T> = T & { at: number };

export function* surveyQueue(contexts: readonly Context[]): Job<{ draft: Draft; extras: Variation[] }> {
  const seen = new Map<string, Seen<SurveyedTable>[]>();
  for (const [at, context] of contexts.entries()) {
    yield { stage: "Reading the values", done: at, total: contexts.length };
    for (const table of surveyCase(context))
      addTo(seen, JSON.stringify([table.eventType, table.each]), {
        ...table,
        fields: table.fields.filter(isOfBusiness),
        at,
      });
  }
  const isCommon = (cases: readonly unknown[]): boolean =>
    cases.length >= Math.min(LEAST_CASES, contexts.length / 2);
  const casesOf = (some: readonly Seen<object>[]): Cases => new Set(some.map(({ at }) => at));
  const extras: Variation[] = [];
  let draft = EMPTY_DRAFT;
  for (const tables of [...seen.values()].sort((a, b) => b.length - a.length)) {
    yield { stage: "Reading the values", done: contexts.length, total: contexts.length };
    // A case masks the name of a type that happens to contain one of its private values, so the usual name counts.
    const [named] = [...groupBy(tables, ({ label }) => label).values()].sort((a, b) => b.length - a.length);
    const table = named?.[0] as SurveyedTable;
    const { eventType, each } = table;
    extras.push({ eventType, each, path: undefined, cases: casesOf(tables.filter(({ rows }) => rows > 0)) });
    const fields = tables.flatMap(({ fields: some, at }) => some.map((field) => ({ ...field, at })));
    const byPath = groupBy(fields, ({ path }) => path);
    for (const [path, some] of byPath)
      if (some.length < tables.length / 2) extras.push({ eventType, each, path, cases: casesOf(some) });
    if (eventType === "" || !isCommon(tables) || draft.tables.length === MOST.tables) continue;
    const amended = tables.filter((one) => one.amended > 0);
    const latest = areAmendments(amended.map((one) => ({ ...one, context: contexts[one.at] as Context })));
    for (const some of [...byPath.values()].filter(isCommon).slice(0, MOST.columns))
      for (const column of columnsFor(some, each !== undefined))
        draft = pick(draft, { ...table, latest }, column).draft;
  }
  return { draft, extras: extras.filter(({ cases }) => cases.size < contexts.length / 2) };
}

function isOfBusiness({ isTechnical, path, samples }: Field): boolean {
  return !isTechnical && !WHO_ACTED.test(path) && samples.length > 0;
}

/** `fields` is one path in each case that has it. Rows are matched on texts, so a date in a list is read as both. */
function columnsFor(fields: readonly [Field, ...Field[]], isInList: boolean): ColumnSource[] {
  const [{ label, path }] = fields;
  const areAll = (fits: (sample: string) => boolean): boolean =>
    fields.filter(({ samples }) => !samples.every(fits)).length <= rare(fields.length);
  const text = { label, path, type: "text" } as const;
  if (areAll((sample) => readTime(sample) !== undefined))
    return [{ ...text, type: "time" }, ...(isInList && areAll(({ length }) => length === 10) ? [text] : [])];
  const isNumber =
    fields.some(({ type }) => type === "number") &&
    areAll((sample) => /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(sample));
  const samples = fields.flatMap((field) => field.samples);
  return [isNumber && !isCode(text, samples) ? { ...text, type: "number" } : text];
}

/** Digits that name a thing and measure nothing: by their label, a leading zero, or one length throughout. */
function isCode(column: ColumnSource, samples: readonly string[]): boolean {
  if (isIdentifier(column)) return true;
  if (isMoney(column) || isMeasure(column) || isUpperLimit(column)) return false;
  const digits = samples.map((sample) => sample.replace(/\.0$/, ""));
  return (
    digits.some((text) => /^0\d/.test(text)) ||
    (digits.every((text) => /^\d{5,}$/.test(text) && text.length === digits[0]?.length) &&
      digits.some((text) => !text.endsWith("0")))
  );
}
