// Every event of a case, grouped by type, a page at a time.
import { groupBy, memoize, unique } from "../../../../base/collections.ts";
import { type Page, pageOf } from "../../../../base/paging.ts";
import type { CaseEvent } from "../../../../core/format/model.ts";
import type { FactRecord } from "../../../../views/facts.ts";
import type { VerifiedCase } from "../../result.ts";
import { disputesOver } from "./field-marks.ts";
import { recordOf } from "./record.ts";

const RECORDS_PER_PAGE = 50;

export interface RecordGroup {
  type: string;
  /** How many events of the type the case has, on all pages. */
  total: number;
  records: [FactRecord, ...FactRecord[]];
}

/** `at` is a page number, or the key of an event. */
export function recordsPage(verified: VerifiedCase, at: number | string): Page<RecordGroup> {
  const events = readingOrderOf(verified);
  const { items, ...paging } = pageOf(events, at, RECORDS_PER_PAGE, ({ key }) => key === at);
  const groups = [...groupBy(items, ({ type }) => type)].map(([type, some]) => ({
    type,
    total: verified.context.byType.get(type)?.length ?? 0,
    records: some.map((event) => recordOf(verified, event)) as RecordGroup["records"],
  }));
  return { ...paging, items: groups };
}

/**
 * The types in dispute come first, then the claim, then the steps that the profile knows, then the rest.
 * In a case of several pages the disputed events themselves come first, so that none is buried.
 */
const readingOrderOf: (verified: VerifiedCase) => CaseEvent[] = memoize((verified) => {
  const { byType, profile, model } = verified.context;
  const disputed = new Set(model.events.filter((event) => disputesOver(verified, event).length > 0));
  const disputedTypes = new Set([...disputed].map(({ type }) => type));
  const rank = (type: string): number =>
    (disputedTypes.has(type) ? 0 : 3) + (type === profile.claimType ? 0 : profile.types.has(type) ? 1 : 2);
  const events = [...byType].sort(([a], [b]) => rank(a) - rank(b)).flatMap(([, ofType]) => ofType);
  return events.length <= RECORDS_PER_PAGE
    ? events
    : unique([...events.filter((event) => disputed.has(event)), ...events]);
});
