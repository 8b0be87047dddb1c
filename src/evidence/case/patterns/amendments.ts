// Whether an event that follows one of its own type and party corrects it, or adds to it as a further delivery does.

import type { Context } from "../../../core/context.ts";
import { contentsOf } from "../../../core/format/contents.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { amendedAmong } from "../../../core/rules/rows.ts";
import { textOf } from "../../../json/compare.ts";
import { Leaves, type SurveyedTable } from "../authoring/survey.ts";

const CASES_CONSULTED = 20;

/** `tables` is one table in each case that has such events. The other records tell, if they repeat one of its totals. */
export function areAmendments(tables: readonly (SurveyedTable & { context: Context })[]): boolean {
  let [byTotals, byLooks] = [0, 0];
  for (const { context, eventType, latest } of tables.slice(0, CASES_CONSULTED)) {
    const events = context.byType.get(eventType) ?? [];
    const amended = amendedAmong(context, events);
    const standing = events.filter((event) => !amended.has(event));
    const elsewhere = new Set(
      [...context.byType].flatMap(([type, others]) => (type === eventType ? [] : totalsIn(context, others))),
    );
    const repeated = (some: readonly CaseEvent[]): number =>
      totalsIn(context, some).filter((total) => total !== 0 && elsewhere.has(total)).length;
    byTotals += Math.sign(repeated(standing) - repeated(events));
    byLooks += latest || standing.length === 1 ? 1 : -1;
  }
  return (Math.abs(byTotals) > Math.min(tables.length, CASES_CONSULTED) / 4 ? byTotals : byLooks) > 0;
}

/** The sum of each number of the events and of their lists, in hundredths. */
function totalsIn(context: Context, events: readonly CaseEvent[]): number[] {
  const leaves = new Leaves();
  for (const event of events) leaves.add(contentsOf(context, event)[0]?.node, []);
  for (const [list, nodes] of [...leaves.lists])
    for (const item of nodes.flatMap((node) => node.items())) leaves.add(item, [list]);
  return [...leaves.scalars.values()]
    .map((nodes) => nodes.reduce((sum, node) => sum + Number(textOf(node)), 0))
    .filter(Number.isFinite)
    .map((total) => Math.round(total * 100));
}
