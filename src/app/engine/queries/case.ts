import { memoize } from "../../../base/collections.ts";
import { Runner } from "../../../base/job.ts";
import type { Page } from "../../../base/paging.ts";
import { missingTypes } from "../../../core/checks/required-evidence.ts";
import type { VerifiedCase } from "../../../evidence/case/index.ts";
import { eventAt, type ScopeTable, scopesOf } from "../../../evidence/case/index.ts";
import {
  type Comparison,
  compareCases,
  leafAt,
  longerFact,
  type RecordGroup,
  recordsPage,
  type SideBySide,
  sideBySide,
  type Timeline,
  type TreeWindow,
  timelineOf,
  treeWindow,
} from "../../../evidence/case/views/index.ts";
import { type FoldedGraph, fold } from "../../../graph/fold.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import type { Fact } from "../../../views/facts.ts";
import type { OpenResults } from "../open-results.ts";

export function records(
  open: OpenResults,
  id: string,
  at: number | string,
): Page<RecordGroup> & { missing: string[] } {
  const verified = open.case(id);
  return { ...recordsPage(verified, at), missing: missingTypes(verified.context).map(({ label }) => label) };
}

export function relatedRecords(
  open: OpenResults,
  id: string,
  pages: Readonly<Record<number, number>>,
): SideBySide[] {
  return sideBySide(open.case(id), pages);
}

export async function moreOfFact(
  open: OpenResults,
  id: string,
  key: string,
  content: number,
  path: JsonPath,
  children: number,
): Promise<Fact | undefined> {
  const readable = await open.readable(id);
  const event = eventAt(readable.context.model, key);
  return event && longerFact(readable, event, content, path, children);
}

export function timeline(open: OpenResults, id: string, at: number | string): Timeline {
  return timelineOf(open.case(id), at);
}

export function scopes(open: OpenResults, id: string): ScopeTable {
  return scopesOf(open.case(id));
}

export function tree(open: OpenResults, id: string, at: number | string | undefined): TreeWindow {
  return treeWindow(open.case(id), at);
}

export function leafKey(open: OpenResults, id: string, index: number): string | undefined {
  return leafAt(open.case(id), index)?.key;
}

export async function compare(
  open: OpenResults,
  first: string,
  second: string,
  unmasked: boolean,
  pinned: readonly string[],
): Promise<Omit<Comparison, "graph"> & { graph: FoldedGraph }> {
  const known = comparisonsOf(open.case(first))(open.case(second));
  const comparison =
    known.get(unmasked) ??
    (await new Runner({ signal: open.signal }).run(
      compareCases(open.case(first), open.case(second), unmasked),
    ));
  known.set(unmasked, comparison);
  return { ...comparison, graph: fold(comparison.graph, { pinned }) };
}

/** By whether they are unmasked. They are kept so that opening a stack does not compare the two copies again. */
const comparisonsOf: (first: VerifiedCase) => (second: VerifiedCase) => Map<boolean, Comparison> = memoize(
  () => memoize(() => new Map()),
);
