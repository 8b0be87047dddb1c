// The events that state a time, in the order of those times. A time is the record's own word.

import { isDefined, memoize, unique } from "../../../base/collections.ts";
import { type Page, pageOf } from "../../../base/paging.ts";
import { DAY_SECONDS } from "../../../base/time.ts";
import type { Context } from "../../../core/context.ts";
import type { Located } from "../../../core/format/bundle.ts";
import { type CaseEvent, soleExchange } from "../../../core/format/model.ts";
import { compareValues, readValue, type TimeValue } from "../../../core/rules/values.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import type { Coverage, FieldMark } from "../../../views/inspection.ts";
import type { VerifiedCase } from "../result.ts";
import { coverageIn } from "./facts/content.ts";
import { marksIn } from "./facts/field-marks.ts";
import { problemsOf } from "./facts/record.ts";
import { organizationOf } from "./organization.ts";
import { typeNameOf } from "./type-names.ts";

const MOMENTS_PER_PAGE = 100;
const MOST_LANES = 6;
const LONGEST_TIME = 64;
const TASK_TIME = ["a2a_task_response", "status", "timestamp"] as const;

export interface Moment {
  key: string;
  id: string;
  typeName: string;
  organization: string;
  /** Its index among the lanes. One past the last is the lane that the other organizations share. */
  lane: number;
  /** The date and the rest of the time, as written. */
  date: string;
  clock: string;
  /** Whole calendar days since the first moment. */
  day: number;
  coverage: Coverage;
  mark: FieldMark | undefined;
  problems: string[];
  /** The id of an event that it rests on, and that states a later time. */
  earlierThan: string | undefined;
}

export interface Timeline extends Page<Moment> {
  lanes: string[];
  hasOtherLane: boolean;
  /** How many events state no time that can be read. */
  undated: number;
}

interface StatedTime {
  record: Located;
  path: JsonPath;
  node: JsonNode | undefined;
}

interface Dated extends StatedTime {
  event: CaseEvent;
  time: TimeValue;
  seconds: number;
}

export function hasTimes(context: Context): boolean {
  return context.model.events.some((event) => datedOf(context, event));
}

/** `at` is a page number, or the key of an event. */
export function timelineOf(verified: VerifiedCase, at: number | string): Timeline {
  const { context } = verified;
  const { sorted, byEvent } = inTimeOrder(context);
  const { items, ...paging } = pageOf(sorted, at, MOMENTS_PER_PAGE, ({ event }) => event.key === at);
  const organizations = unique(items.map(({ event }) => organizationOf(event)));
  const hasOtherLane = organizations.length > MOST_LANES;
  const lanes = hasOtherLane ? organizations.slice(0, MOST_LANES - 1) : organizations;
  const momentOf = ({ event, time, record, path }: Dated): Moment => {
    const organization = organizationOf(event);
    const later = event.links
      .map(({ from }) => from && byEvent.get(from))
      .find((basis) => basis && compareValues(time, basis.time) < 0)?.event;
    return {
      key: event.key,
      id: event.id,
      typeName: typeNameOf(context, event.type),
      organization,
      lane: lanes.includes(organization) ? lanes.indexOf(organization) : lanes.length,
      date: time.text.slice(0, "YYYY-MM-DD".length),
      clock: time.text.slice("YYYY-MM-DDT".length),
      day: time.day - (sorted[0] as Dated).time.day,
      coverage: coverageIn(context, event, record)(path),
      mark: marksIn(verified, event, record).at(path),
      problems: problemsOf(verified, event),
      earlierThan: later?.id,
    };
  };
  const undated = context.model.events.length - sorted.length;
  return { ...paging, items: items.map(momentOf), lanes, hasOtherLane, undated };
}

const inTimeOrder: (context: Context) => { sorted: Dated[]; byEvent: ReadonlyMap<CaseEvent, Dated> } =
  memoize((context) => {
    const all = context.model.events.map((event) => datedOf(context, event)).filter(isDefined);
    const sorted = all.sort((a, b) => a.seconds - b.seconds);
    return { sorted, byEvent: new Map(sorted.map((dated) => [dated.event, dated])) };
  });

function datedOf(context: Context, event: CaseEvent): Dated | undefined {
  const utcOffset = context.rulebooks.find(({ tables }) => tables[0]?.utcOffset)?.tables[0]?.utcOffset ?? "Z";
  for (const { record, path, node } of statedTimes(event)) {
    const isShort = node !== undefined && node.spelling.length <= LONGEST_TIME;
    const time = isShort ? readValue(node, "time", utcOffset) : undefined;
    if (time?.type === "time")
      return { record, path, node, event, time, seconds: time.instant?.toNumber() ?? time.day * DAY_SECONDS };
  }
  return undefined;
}

/** The event's `timestamp`, else the time of its Task's status. */
function* statedTimes(event: CaseEvent): Generator<StatedTime> {
  yield { record: event, path: ["timestamp"], node: event.node.get("timestamp") };
  const exchange = soleExchange(event);
  const [task, status, timestamp] = TASK_TIME;
  if (exchange)
    yield { record: exchange, path: TASK_TIME, node: exchange.node.get(task)?.get(status)?.get(timestamp) };
}
