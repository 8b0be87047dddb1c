import type { Page } from "../../../base/paging.ts";
import { eventAt } from "../../../evidence/case/elements.ts";
import { missingTypes } from "../../../evidence/case/verify/required-evidence.ts";
import { longerFact } from "../../../evidence/case/views/facts/record.ts";
import { type RecordGroup, recordsPage } from "../../../evidence/case/views/facts/records.ts";
import { type SideBySide, sideBySide } from "../../../evidence/case/views/facts/side-by-side.ts";
import { type Timeline, timelineOf } from "../../../evidence/case/views/timeline.ts";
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

export function moreOfFact(
  open: OpenResults,
  id: string,
  key: string,
  content: number,
  path: JsonPath,
  children: number,
): Fact | undefined {
  const verified = open.case(id);
  const event = eventAt(verified.context.model, key);
  return event && longerFact(verified, event, content, path, children);
}

export function timeline(open: OpenResults, id: string, at: number | string): Timeline {
  return timelineOf(open.case(id), at);
}
