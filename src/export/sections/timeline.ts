// A case's events by day, with a column for each organization.
import { unique } from "../../base/collections.ts";
import { count, formatNumber } from "../../base/text.ts";
import { eventAt } from "../../evidence/case/elements.ts";
import type { CaseEvent } from "../../evidence/case/read/model.ts";
import type { VerifiedCase } from "../../evidence/case/result.ts";
import { drawnMarkingOf } from "../../evidence/case/views/marks.ts";
import { type Moment, timelineOf } from "../../evidence/case/views/timeline.ts";
import type { Mark } from "../../graph/graph.ts";
import { type Content, html, lines, type Markup, table } from "../html.ts";
import { statedParty } from "../parties.ts";
import { hidesOwnField, type ValueChoice } from "../values/choice.ts";

/** More columns than this would be too narrow on A4, so the last is shared. */
const MOST_COLUMNS = 5;
const OTHERS = "Others";
const CLOCK = /^(\d\d:\d\d)(?::00(?:\.0+)?(?![.\d]))?(.*?)(Z|[+-]\d\d:\d\d)?$/i;

/** The columns stand in the order of the graph's `lanes`. */
export function timelineSection(
  verified: VerifiedCase,
  choice: ValueChoice,
  lanes: readonly string[],
): Content {
  const { context, causes } = verified;
  // Of a long case, it is the stretch that holds the first failure.
  const { items, undated } = timelineOf(verified, causes[0]?.direct[0].nodes[0] ?? 0);
  const eventOf = ({ key }: Moment): CaseEvent => eventAt(context.model, key) as CaseEvent;
  const moments = items
    .filter((moment) => !hidesOwnField(context, choice, eventOf(moment), "timestamp"))
    .map((moment) => ({ ...moment, organization: statedParty(verified, choice, eventOf(moment)) }));
  if (moments.length === 0) return undefined;

  const stated = unique(moments.map(({ organization }) => organization));
  const parties = unique([...lanes.filter((lane) => stated.includes(lane)), ...stated]);
  const named = parties.length > MOST_COLUMNS ? parties.slice(0, MOST_COLUMNS - 1) : parties;
  const headings = named === parties ? named : [...named, OTHERS];
  const columnOf = ({ organization }: Moment): number =>
    named.includes(organization) ? named.indexOf(organization) : named.length;
  const zones = unique(moments.flatMap(({ clock }) => (clock ? (CLOCK.exec(clock)?.[3] ?? "") : [])));
  const zone = zones.length === 1 ? zones[0] : undefined;
  const rows = daysOf(moments).map((ofDay) => [
    html`<span class="word">${ofDay[0]?.date}</span>`,
    ...headings.map((_, column) =>
      lines(
        ofDay
          .filter((moment) => columnOf(moment) === column)
          .map((moment) =>
            entryOf(moment, drawnMarkingOf(verified, moment.key).mark, !zone, column === named.length),
          ),
      ),
    ),
  ]);
  const dated = context.model.events.length - undated;
  const notes = [
    "Each time is the record's own word.",
    zone && `Times are in UTC${/z/i.test(zone) ? "" : zone}.`,
    moments.length < dated &&
      `This shows ${formatNumber(moments.length)} of the ${count(dated, "event")} that state a time.`,
    undated > 0 && `Left out: ${count(undated, "event")} with no time.`,
  ];
  return html`<section class="timeline"><h3>Timeline</h3>${table(["Date", ...headings], rows)}<p class="muted">${notes.filter(Boolean).join(" ")}</p></section>`;
}

/** Runs of one date. With mixed offsets a date can come twice, and the order of the times is kept. */
function daysOf(moments: readonly Moment[]): Moment[][] {
  const starts = moments.flatMap(({ date }, index) => (date === moments[index - 1]?.date ? [] : index));
  return starts.map((start, index) => moments.slice(start, starts[index + 1]));
}

function entryOf(moment: Moment, mark: Mark, withZone: boolean, withParty: boolean): Markup {
  const { clock, typeName, organization, earlierThan } = moment;
  return html`<span class="muted">${clock.replace(CLOCK, withZone ? "$1$2$3" : "$1$2")}</span> ${
    mark === "failure" || mark === "compared"
      ? html`<b class="failed">${mark === "failure" && "✕ "}${typeName}</b>`
      : typeName
  }${withParty && `, ${organization}`}${
    earlierThan !== undefined && html` <i>(dated before ${earlierThan}, on which it rests)</i>`
  }`;
}
