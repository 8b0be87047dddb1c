// A case's events by day, with a column for each organization.

import { unique } from "../../base/collections.ts";
import { count, formatNumber } from "../../base/text.ts";
import type { CaseEvent } from "../../core/format/model.ts";
import { fieldName } from "../../core/rules/field-names.ts";
import { eventAt, type VerifiedCase } from "../../evidence/case/index.ts";
import { drawnMarkingOf, type Moment, timelineOf } from "../../evidence/case/views/index.ts";
import type { Mark } from "../../graph/graph.ts";
import { type Content, html, lines, type Markup, table } from "../html.ts";
import { statedParty } from "../parties.ts";

/** More columns than this would be too narrow on A4, so the last is shared. */
const MOST_COLUMNS = 5;
const OTHERS = "Others";
const CLOCK = /^(\d\d:\d\d)(?::00(?:\.0+)?(?![.\d]))?(.*?)(Z|[+-]\d\d:\d\d)?$/i;

type Entry = Moment & { drawn: Mark };
type Run = [Entry, ...Entry[]];

/** The columns stand in the order of the graph's `lanes`. */
export function timelineSection(verified: VerifiedCase, lanes: readonly string[]): Content {
  const { context, causes, privacy } = verified;
  // Of a long case, it is the stretch that holds the first failure.
  const { items, undated } = timelineOf(verified, causes[0]?.direct[0].nodes[0] ?? 0);
  const eventOf = ({ key }: Moment): CaseEvent => eventAt(context.model, key) as CaseEvent;
  const moments = items
    .filter((moment) => !privacy.coversField(fieldName(eventOf(moment).type, "event", ["timestamp"])))
    .map((moment) => ({
      ...moment,
      organization: statedParty(verified, eventOf(moment)),
      drawn: drawnMarkingOf(verified, moment.key).mark,
    }));
  if (moments.length === 0) return undefined;

  const stated = unique(moments.map(({ organization }) => organization));
  const parties = unique([...lanes.filter((lane) => stated.includes(lane)), ...stated]);
  const named = parties.length > MOST_COLUMNS ? parties.slice(0, MOST_COLUMNS - 1) : parties;
  const headings = named === parties ? named : [...named, OTHERS];
  const columnOf = ({ organization }: Moment): number =>
    named.includes(organization) ? named.indexOf(organization) : named.length;
  const zones = unique(moments.flatMap(({ clock }) => (clock ? (CLOCK.exec(clock)?.[3] ?? "") : [])));
  const zone = zones.length === 1 ? zones[0] : undefined;
  // With mixed offsets a date can come twice. The order of the times is kept.
  const rows = runsOf(moments, (a, b) => a.date === b.date).map((ofDay) => [
    html`<span class="word">${ofDay[0].date}</span>`,
    ...headings.map((_, column) => {
      const own = ofDay.filter((moment) => columnOf(moment) === column);
      return lines(runsOf(own, shareLine).map((run) => lineOf(run, !zone, column === named.length)));
    }),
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

function runsOf(entries: readonly Entry[], areAlike: (a: Entry, b: Entry) => boolean): Run[] {
  const starts = entries.flatMap((entry, index) => {
    const before = entries[index - 1];
    return before && areAlike(before, entry) ? [] : index;
  });
  return starts.map((start, index) => entries.slice(start, starts[index + 1]) as Run);
}

/** Five orders in a row take one line, unless something is to be said of one of them. */
function shareLine(a: Entry, b: Entry): boolean {
  const isQuiet = ({ drawn, earlierThan }: Entry): boolean => drawn === "none" && earlierThan === undefined;
  return a.typeName === b.typeName && a.organization === b.organization && isQuiet(a) && isQuiet(b);
}

function lineOf(run: Run, withZone: boolean, withParty: boolean): Markup {
  const [{ typeName, organization, earlierThan, drawn }] = run;
  const clocks = unique(run.map(({ clock }) => clock.replace(CLOCK, withZone ? "$1$2$3" : "$1$2")));
  return html`<span class="muted">${clocks[0]}${clocks.length > 1 && `–${clocks.at(-1)}`}</span> ${
    drawn === "failure" || drawn === "compared"
      ? html`<b class="failed">${drawn === "failure" && "✕ "}${typeName}</b>`
      : typeName
  }${run.length > 1 && ` ×${run.length}`}${withParty && `, ${organization}`}${
    earlierThan !== undefined && html` <i>(dated before ${earlierThan}, on which it rests)</i>`
  }`;
}
