// The few words beside a box's title: the value in dispute, or what tells an event from its siblings, and its date.

import { maskValue } from "../../../a2a/secrets.ts";
import { numberText } from "../../../base/amounts.ts";
import { isDefined, memoize, unique } from "../../../base/collections.ts";
import { listOf } from "../../../base/text.ts";
import { readTime, type WrittenTime } from "../../../base/time.ts";
import type { Context } from "../../../core/context.ts";
import { isFailure } from "../../../core/findings.ts";
import { contentsOf } from "../../../core/format/contents.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { Row } from "../../../core/rules/rows.ts";
import type { Column, Table } from "../../../core/rules/rulebook.ts";
import { readValue } from "../../../core/rules/values.ts";
import type { GraphNode } from "../../../graph/graph.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type Audience, SCREEN, WITHHELD } from "../../../report/audience.ts";
import { findingsByElement } from "../../../views/marking.ts";
import { eventAt } from "../elements.ts";
import type { ReadableCase } from "../result.ts";

/** A longer value is left to the inspector, so that none is cut off. */
const LONGEST_VALUE = 24;
const MOST_DISPUTED = 3;
const SIBLINGS_COMPARED = 20;
const MEMBERS_COMPARED = 20;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

type Reader = (event: CaseEvent) => string | undefined;

export function describeBox(readable: ReadableCase, nodes: readonly GraphNode[]): string {
  const { context, audience } = readable;
  const [first, last] = [nodes[0], nodes.at(-1)].map((node) => eventAt(context.model, node?.key ?? ""));
  if (!first || !last) return "";
  const dates = datesOf(context, first, last);
  const disputed = disputedIn(readable, nodes);
  if (disputed !== undefined) return disputed;
  if (first !== last) return dates ?? "";
  const value =
    tellingValueOf(context, first, audience) ??
    (hasSiblings(context, first) ? `#${first.sequence}` : undefined);
  return [value, dates].filter(isDefined).join(" · ");
}

/** The value that tells an event from its siblings or, if it has none, its amount. */
export function tellingValueOf(context: Context, event: CaseEvent, audience: Audience): string | undefined {
  const siblings = context.byType.get(event.type) ?? [];
  if (siblings.length <= 1) return summaryOf(context, event);
  return tellingReaders(context)(audience)(siblings)?.(event);
}

/** Finding the reader takes long, and a search asks for the value of every event. */
const tellingReaders = memoize((context: Context) =>
  memoize((audience: Audience) =>
    memoize((siblings: readonly CaseEvent[]) =>
      tellingReader(context, siblings.slice(0, SIBLINGS_COMPARED), audience),
    ),
  ),
);

export function hasSiblings({ byType }: Context, { type }: CaseEvent): boolean {
  return (byType.get(type)?.length ?? 0) > 1;
}

export function fullDateOf(event: CaseEvent): string | undefined {
  const date = dateOf(event);
  return date && dateText(date, false);
}

function isShort(text: string | undefined): text is string {
  return text !== undefined && text !== "" && text.length <= LONGEST_VALUE;
}

/** The first value of each event that a broken rule names, after its label. It is empty if they are too many to show. */
function disputedIn(readable: ReadableCase, nodes: readonly GraphNode[]): string | undefined {
  const values = nodes.slice(0, MOST_DISPUTED + 1).map(({ key }) => disputedValueOf(readable, key));
  if (!values.every(isDefined)) return undefined;
  if (values.length > MOST_DISPUTED) return "";
  const texts = listOf(unique(values.map(({ text }) => text)));
  return `${values[0]?.label} ${texts}`.trim();
}

/** A time is shown as its date, and needs no label if that is the event's own. */
function disputedValueOf(
  { findings, context }: ReadableCase,
  key: string,
): { label: string; text: string } | undefined {
  const finding = findingsByElement(findings)
    .get(key)
    ?.find((one) => one.values && isFailure(one));
  const { value, label = "" } = finding?.values?.find(({ node }) => node === key) ?? {};
  const event = eventAt(context.model, key) as CaseEvent;
  const date = dateIn(value);
  if (date) {
    const own = dateOf(event);
    const text = dateText(date, hasOneYear(context) && date[0] === own?.[0]);
    return { label: value === event.node.get("timestamp")?.string ? "" : label, text };
  }
  if (!isShort(value) || value === WITHHELD) return undefined;
  const isNumber = tablesOf(context, event.type).some(({ columns }) =>
    columns.some((column) => column.label === label && column.type === "number"),
  );
  return {
    label: isShort(label) ? label : "",
    text: isNumber ? numberText({ label, value }, finding?.values) : value,
  };
}

export function tablesOf({ rulebooks }: Context, type: string): Table[] {
  return rulebooks.flatMap(({ tables }) => tables).filter(({ eventType }) => eventType === type);
}

/** Those that have one value for each event. */
function columnsOf(context: Context, type: string): Column[] {
  return tablesOf(context, type).flatMap(({ each, columns }) => (each ? [] : columns));
}

function columnReader(context: Context, column: Column): Reader {
  return (event: CaseEvent): string | undefined => {
    const cell = new Row(context, column.table, event).cell(column);
    if (typeof cell === "string") return undefined;
    const text = cell.type === "number" ? numberText({ label: column.label, value: cell.text }) : cell.text;
    return maskValue(column.pointer.steps, text);
  };
}

/** An amount that heads the case. */
function summaryOf(context: Context, event: CaseEvent): string | undefined {
  const summary = context.rulebooks.flatMap((rulebook) => rulebook.summary);
  return columnsOf(context, event.type)
    .filter((column) => summary.includes(column) && column.type === "number" && !column.private)
    .map((column) => columnReader(context, column)(event))
    .find(isShort);
}

/**
 * The rulebook's first column that differs among the siblings. Without one it is the member of their data that
 * differs most, words before codes. Nobody has said whether that member is private, so it stays on the screen.
 */
function tellingReader(
  context: Context,
  siblings: readonly CaseEvent[],
  audience: Audience,
): Reader | undefined {
  const [first] = siblings as [CaseEvent];
  const spreadOf = (read: Reader): number => {
    const values = siblings.map(read).filter(isDefined);
    return values.every(isShort) ? unique(values).length : 0;
  };
  const declared = columnsOf(context, first.type)
    .filter((column) => !column.private && column.type !== "time")
    .map((column) => columnReader(context, column))
    .find((read) => spreadOf(read) > 1);
  if (declared || audience !== SCREEN) return declared;
  const dataIn = (event: CaseEvent): JsonNode | undefined => contentsOf(context, event)[0]?.node;
  const isWordy = (read: Reader): number =>
    siblings.filter((event) => /\p{Ll}{2}/u.test(read(event) ?? "")).length;
  return (dataIn(first)?.entries() ?? [])
    .slice(0, MEMBERS_COMPARED)
    .map(
      ([name]): Reader =>
        (event) => {
          const node = dataIn(event)?.member(name);
          const text = node && readValue(node, "text", undefined)?.text;
          return text === undefined ? undefined : maskValue([name], text);
        },
    )
    .filter((read) => spreadOf(read) > 1)
    .sort((a, b) => spreadOf(b) - spreadOf(a) || isWordy(b) - isWordy(a))[0];
}

type CalendarDate = WrittenTime["date"];

/** The date as it is written, whatever its time zone. */
function dateIn(text: string | undefined): CalendarDate | undefined {
  return text === undefined ? undefined : readTime(text)?.date;
}

function dateOf({ node }: CaseEvent): CalendarDate | undefined {
  return dateIn(node.get("timestamp")?.string);
}

const hasOneYear: (context: Context) => boolean = memoize(
  ({ model }) => unique(model.events.map((event) => dateOf(event)?.[0]).filter(isDefined)).length <= 1,
);

function dateText([year, month, day]: CalendarDate, isYearKnown: boolean): string {
  return `${day} ${MONTHS[month - 1]}${isYearKnown ? "" : ` ${year}`}`;
}

/** Of a stack, the dates of its first and last events. */
function datesOf(context: Context, first: CaseEvent, last: CaseEvent): string | undefined {
  const [from, to] = [dateOf(first), dateOf(last)];
  if (!from || !to) return undefined;
  const [start, end] = [from, to].map((date) => dateText(date, hasOneYear(context)));
  if (start === end) return end;
  return from[0] === to[0] && from[1] === to[1] ? `${from[2]}–${end}` : `${start} – ${end}`;
}
