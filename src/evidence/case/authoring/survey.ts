// The values of a case that a rule could read, as the tables and columns that would read them.

import { maskValue } from "../../../a2a/secrets.ts";
import { addTo, memoize, unique } from "../../../base/collections.ts";
import { capitalize, inSentence, truncate } from "../../../base/text.ts";
import { readTime } from "../../../base/time.ts";
import type { Context } from "../../../core/context.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../../core/format/commitments.ts";
import { contentsOf } from "../../../core/format/contents.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { supersededBy } from "../../../core/format/party.ts";
import { amendedAmong } from "../../../core/rules/rows.ts";
import type { ValueType } from "../../../core/rules/values.ts";
import { sameValue, textOf } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import { pointerTo } from "../../../json/pointer.ts";
import { typeNameOf } from "../views/type-names.ts";
import type { ColumnSource, TableSource } from "./pick.ts";

export interface Field extends ColumnSource {
  /** Its first few distinct values. */
  samples: string[];
  /** It is about the record and not about the business, as a hash or a task id is. */
  isTechnical: boolean;
}

export interface SurveyedTable extends TableSource {
  rows: number;
  /** How many events a later one of their type and party follows directly. */
  amended: number;
  /** The profile requires events of its type. */
  isRequired: boolean;
  fields: Field[];
}

/** The survey is for a person to look through, so it stays small however large the case is. */
const MOST = { types: 100, rows: 200, lists: 12, fields: 100, depth: 8, samples: 8, sampleLength: 80 };

const TECHNICAL = /^(case_id|actor_type|salt|extends_root|a2a_.*|.*_(sha256|hash|commitments?|digest))$/;
const ABBREVIATION = /(?<=^| )(id|sku|vat|iban|npi|icd|url|[b-df-hj-np-tv-xz]{2,4})(?= |$)/g;

/** The profile's steps in its order, then the others. A list follows the table of its events. */
export function surveyCase(context: Context): SurveyedTable[] {
  const { byType, profile } = context;
  return unique([...profile.types.keys(), ...byType.keys()])
    .filter((type) => byType.has(type))
    .slice(0, MOST.types)
    .flatMap((type) => tablesOf(context, type, byType.get(type) ?? []));
}

export const surveyOf: (context: Context) => SurveyedTable[] = memoize(surveyCase);

/** The scalars and the lists below some values, each by its steps as JSON. */
export class Leaves {
  readonly scalars = new Map<string, JsonNode[]>();
  readonly lists = new Map<string, JsonNode[]>();

  add(node: JsonNode | undefined, steps: readonly string[]): void {
    if (!node || steps.length > MOST.depth) return;
    if (node.type === "object") for (const [name, child] of node.entries()) this.add(child, [...steps, name]);
    else if (node.type === "array") addTo(this.lists, JSON.stringify(steps), node);
    else addTo(this.scalars, JSON.stringify(steps), node);
  }
}

function tablesOf(context: Context, eventType: string, events: readonly CaseEvent[]): SurveyedTable[] {
  const structural = Object.values(context.profile.names);
  const leaves = new Leaves();
  for (const event of events.slice(0, MOST.rows)) {
    for (const { node } of contentsOf(context, event)) leaves.add(node, ["data"]);
    for (const [name, node] of event.node.entries())
      if (name !== "payload" && !UNCOMMITTED_EVENT_FIELDS.has(name)) leaves.add(node, ["event", name]);
  }
  const isTechnical = ([root, name = ""]: readonly string[]): boolean =>
    root === "event" && (structural.includes(name) || TECHNICAL.test(name));
  const typeName = typeNameOf(context, eventType);
  const label = typeName === eventType ? labelOf(["type", eventType]) || typeName : typeName;
  const table: SurveyedTable = {
    label,
    eventType,
    each: undefined,
    latest: looksAmended(context, events),
    rows: events.length,
    amended: amendedAmong(context, events).size,
    isRequired: context.profile.types.has(eventType),
    fields: fieldsOf(leaves, isTechnical, "Value"),
  };
  const lists = [...leaves.lists]
    .map(([key, nodes]) => ({ steps: JSON.parse(key) as string[], nodes }))
    .filter(({ steps }) => !isTechnical(steps))
    .slice(0, MOST.lists)
    .map(({ steps, nodes }): SurveyedTable => {
      const items = nodes.flatMap((node) => node.items());
      const inItems = new Leaves();
      for (const item of items.slice(0, MOST.rows)) inItems.add(item, ["item"]);
      const noun = singular(labelOf(steps) || "Item");
      const ofEvent = table.fields.map((field) => ({ ...field, isTechnical: true }));
      return {
        ...table,
        label: `${label} ${inSentence(noun)}`,
        each: pointerTo(steps),
        rows: items.length,
        fields: [...fieldsOf(inItems, () => false, noun), ...ofEvent],
      };
    });
  return [table, ...lists];
}

function fieldsOf({ scalars }: Leaves, isTechnical: (steps: string[]) => boolean, unnamed: string): Field[] {
  const fields = [...scalars].slice(0, MOST.fields).map(([key, all]): Field => {
    const steps = JSON.parse(key) as string[];
    const nodes = all.filter(({ type }) => type !== "null");
    const path = pointerTo(steps);
    return {
      label: path === "/event/timestamp" ? "Time" : labelOf(steps) || unnamed,
      path,
      type: guessType(nodes),
      isTechnical: isTechnical(steps),
      samples: samplesOf(nodes.map(textOf), steps),
    };
  });
  const isOfEvent = ({ path }: Field): number => Number(path.startsWith("/event"));
  return fields.sort((a, b) => isOfEvent(a) - isOfEvent(b));
}

export function samplesOf(texts: readonly string[], steps: readonly string[]): string[] {
  return unique(texts)
    .slice(0, MOST.samples)
    .map((text) => truncate(maskValue(steps, text), MOST.sampleLength));
}

/** ["data", "unit_price"] → "Unit price". */
function labelOf(steps: readonly string[]): string {
  const words = steps
    .slice(1)
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .toLowerCase()
    .trim()
    .replace(ABBREVIATION, (word) => word.toUpperCase());
  return truncate(capitalize(words), 60);
}

function singular(noun: string): string {
  return noun.replace(/ies$/, "y").replace(/(?<![isu])s$/, "");
}

/** Digits in a string are a code, such as "83036", unless one of the values shows that they are an amount. */
export function guessType(nodes: readonly JsonNode[]): ValueType {
  const isNumber = ({ type }: JsonNode): boolean => type === "integer" || type === "float";
  if (
    nodes.every((node) => isNumber(node) || /^-?\d+(\.\d+)?$/.test(node.string ?? "")) &&
    nodes.some((node) => isNumber(node) || node.string?.includes("."))
  )
    return "number";
  const isTime = ({ string = "" }: JsonNode): boolean => readTime(string) !== undefined;
  return nodes.length > 0 && nodes.every(isTime) ? "time" : "text";
}

/** An event may follow one of its type as a further delivery does. A correction repeats most of what it corrects. */
function looksAmended(context: Context, events: readonly CaseEvent[]): boolean {
  const repeats = (later: CaseEvent, earlier: CaseEvent): boolean => {
    const now = contentsOf(context, later)[0]?.node;
    const before = contentsOf(context, earlier)[0]?.node.entries() ?? [];
    const kept = before.filter(([name, value]) => {
      const other = now?.member(name);
      return other && sameValue(value, other);
    });
    return kept.length > (before.length * 2) / 3;
  };
  const pairs = events
    .slice(0, MOST.rows)
    .flatMap((later) => supersededBy(context, later).map((earlier) => ({ later, earlier })));
  return pairs.length > 0 && pairs.every(({ later, earlier }) => repeats(later, earlier));
}
