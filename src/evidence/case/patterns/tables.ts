// The values of all the cases, read once by the rule engine and laid out by column, to try thousands of ideas quickly.
import { unique } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { DAY_SECONDS, hasOffset } from "../../../base/time.ts";
import type { Context } from "../../../core/context.ts";
import { type Cell, rowsOf } from "../../../core/rules/rows.ts";
import type * as Read from "../../../core/rules/rulebook.ts";
import { keyOf, type Value } from "../../../core/rules/values.ts";
import { type Draft, type DraftColumn, type DraftTable, tableNamed } from "../authoring/draft.ts";
import { rulebookOf } from "../authoring/write-draft.ts";
import { type Cases, few, median, rare } from "./shares.ts";

/** For times that state no offset. They are never compared with times that state one, so any offset would do. */
export const ASSUMED_OFFSET = "+00:00";

export interface Table extends Omit<DraftTable, "columns"> {
  /** As a rulebook would have it. */
  drafted: DraftTable;
  columns: Column[];
  /** The case of each row. */
  caseOf: number[];
  /** The rows of each case. */
  rowsIn: number[][];
  /** The cases that have an event of its type. */
  cases: Cases;
  /** The profile requires such an event. */
  isRequired: boolean;
  /** No case has two rows. */
  isSingle: boolean;
  /** How many cases have the event, and an empty list. */
  empty: number;
  /** Where in a case its last event usually comes, from 0 to 1. */
  position: number;
  /** The types that its events usually name as predecessors. */
  restsOn: string[];
}

export interface Column extends DraftColumn {
  drafted: DraftColumn;
  table: Table;
  /** Each row's value as it is compared. Undefined if it has none. */
  keys: (string | undefined)[];
  /** Each row's number, or its time in days since 1970. NaN if it has none. */
  numbers: number[];
  /** The calendar date that each row's time writes. */
  days: number[];
  /** How its times are written, if it has any. */
  clock: "none" | "local" | "offset";
}

/** In the order in which their events happen. */
export function* readTables(contexts: readonly Context[], draft: Draft): Job<Table[]> {
  const rulebook = rulebookOf({ ...draft, utcOffset: ASSUMED_OFFSET });
  const tables: Table[] = [];
  for (const read of rulebook.tables) {
    const table = yield* readTable(contexts, read, tableNamed(draft.tables, read.name) as DraftTable);
    if (table) tables.push(table);
  }
  return tables.sort((a, b) => a.position - b.position);
}

/** Undefined for a list that cases often leave out, since a rule that names it would fail in each of them. */
function* readTable(
  contexts: readonly Context[],
  read: Read.Table,
  drafted: DraftTable,
): Job<Table | undefined> {
  const caseOf: number[] = [];
  const rowsIn: number[][] = [];
  const cells = new Map(read.columns.map(({ name }): [string, Cell[]] => [name, []]));
  const [cases, listless] = [new Set<number>(), new Set<number>()];
  const positions: number[] = [];
  const predecessors: string[][] = [];
  for (const [at, context] of contexts.entries()) {
    yield { stage: "Reading the values", done: at, total: contexts.length };
    const rows = rowsOf(context, read);
    rowsIn.push(rows.map(() => caseOf.push(at) - 1));
    for (const row of rows) {
      if (row.listFault) listless.add(at);
      for (const column of read.columns) cells.get(column.name)?.push(row.cell(column));
    }
    const events = context.byType.get(drafted.eventType) ?? [];
    const event = events.at(-1);
    if (!event) continue;
    cases.add(at);
    positions.push(event.leafIndex / context.model.events.length);
    predecessors.push(unique(events.flatMap(({ links }) => links.flatMap(({ from }) => from?.type ?? []))));
  }
  if (listless.size > rare(cases.size)) return undefined;
  const table: Table = {
    ...drafted,
    drafted,
    columns: [],
    caseOf,
    rowsIn,
    cases,
    isRequired: contexts.some(({ profile }) => profile.types.has(drafted.eventType)),
    isSingle: rowsIn.every((rows) => rows.length <= 1),
    empty: [...cases].filter((at) => rowsIn[at]?.length === 0).length,
    position: median(positions),
    restsOn: unique(predecessors.flat()).filter(
      (type) => predecessors.filter((types) => types.includes(type)).length > cases.size / 2,
    ),
  };
  for (const [index, column] of drafted.columns.entries()) {
    yield { stage: "Reading the values", done: index, total: drafted.columns.length };
    table.columns.push(columnOf(table, column, cells.get(column.name) ?? []));
  }
  return table;
}

/** A value that all but a rare case has is required, so that leaving it out dodges no rule. */
function columnOf(table: Table, column: DraftColumn, cells: readonly Cell[]): Column {
  const values = cells.map((cell) => (typeof cell === "string" ? undefined : cell));
  const lacking = new Set(table.caseOf.filter((_, row) => cells[row] === "absent"));
  const clocks = values.flatMap((value) => (value?.type === "time" && value.instant ? value.text : []));
  const drafted = { ...column, optional: lacking.size > rare(table.cases.size) };
  return {
    ...drafted,
    drafted,
    table,
    keys: values.map((value) => (value?.type === "text" ? keyOf(value) : value?.text)),
    numbers: values.map(numberOf),
    days: values.map((value) => (value?.type === "time" ? value.day : Number.NaN)),
    clock: clocks.length === 0 ? "none" : clocks.every(hasOffset) ? "offset" : "local",
  };
}

function numberOf(value: Value | undefined): number {
  if (value?.type === "time") return value.instant ? value.instant.toNumber() / DAY_SECONDS : value.day;
  return value?.type === "number" ? Number(value.text) : Number.NaN;
}

export function typed({ columns }: Table, wanted: Column["type"]): Column[] {
  return columns.filter(({ type }) => type === wanted);
}

/** A rule on each row of an empty list leaves its case with an open question. */
export function canBeJudged({ empty, cases }: Table): boolean {
  return empty <= few(cases.size);
}

/** No sound case has a record of `table` and none of `other`. */
export function accompanies(other: Table, table: Table): boolean {
  return other.isRequired || [...table.cases].every((at) => other.cases.has(at));
}

/** One names the other as a predecessor, or they are one record. */
export function areLinked(a: Table, b: Table): boolean {
  return a.eventType === b.eventType || a.restsOn.includes(b.eventType) || b.restsOn.includes(a.eventType);
}

/** Its own record is the nearest, then those before it, and among them the profile's steps. */
export function distance(table: Table, other: Table): number {
  if (other.eventType === table.eventType) return 0;
  const before = table.position - other.position;
  return Math.abs(before) + (before < 0 ? 2 : 0) + (table.isRequired && other.isRequired ? 0 : 1);
}
