// The values from which a table's paths start, in one event. They hold only what the case's root covers.

import { comparableText } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import type { JsonPath } from "../../json/pointer.ts";
import { parseJson } from "../../json/read.ts";
import type { Context } from "../context.ts";
import type { Located } from "../format/bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../format/commitments.ts";
import { anchoredExchange, answerIn, type Content, contentsOf, lacksContent } from "../format/contents.ts";
import type { CaseEvent } from "../format/model.ts";
import { organizationIn, providerIn } from "../format/party.ts";
import type { Pointer, Table } from "./rulebook.ts";

const NOTHING: JsonNode = parseJson("{}");

export function startsOf(
  context: Context,
  { artifact }: Table,
  event: CaseEvent,
  { root, steps }: Pointer,
): readonly Content[] {
  if (root === "party") return partyOf(context, event);
  if (root === "data")
    return artifact === undefined ? contentsOf(context, event) : artifactsNamed(artifact, context, event);
  const node = UNCOMMITTED_EVENT_FIELDS.has(steps[0] ?? "") ? NOTHING : event.node;
  return [{ record: event, place: "the event", path: [], isText: false, node }];
}

function partyOf(context: Context, event: CaseEvent): Content[] {
  if (organizationIn(event.node)) return [contentAt(event, "the event", ["organization"])];
  const exchange = anchoredExchange(context, event);
  return exchange && providerIn(exchange.node)
    ? [contentAt(exchange, "the Agent Card", ["agent_card", "provider", "organization"])]
    : [];
}

function contentAt(record: Located, place: string, path: string[]): Content {
  return { record, place, path, isText: false, node: follow(record.node, path) as JsonNode };
}

function artifactsNamed(name: string, context: Context, event: CaseEvent): Content[] {
  const exchange = anchoredExchange(context, event);
  return (exchange ? answerIn(exchange) : []).filter((part) => artifactOf(part) === comparableText(name));
}

/** The name of the Artifact that a Part lies in. */
export function artifactOf({ record, path }: Content): string | undefined {
  const list = path.indexOf("artifacts");
  const name = list < 0 ? undefined : follow(record.node, [...path.slice(0, list + 2), "name"])?.string;
  return name && comparableText(name);
}

/** Without an anchor, a draft can be given the final Artifact's name after sealing. */
export function isArtifactUncovered(context: Context, { artifact }: Table, event: CaseEvent): boolean {
  return artifact !== undefined && event.exchanges.length > 0 && !anchoredExchange(context, event);
}

/** The value is absent, but the content that would hold it is not there to show that. */
export function mayBeWithheld(context: Context, table: Table, event: CaseEvent, pointer: Pointer): boolean {
  if (pointer.root !== "data") return false;
  return (
    lacksContent(event) || (table.artifact !== undefined && !startsOf(context, table, event, pointer)[0])
  );
}

/** Null counts as absent. */
export function follow(start: JsonNode, steps: Readonly<JsonPath>): JsonNode | undefined {
  let node: JsonNode | undefined = start;
  for (const step of steps)
    node = node?.type === "array" ? itemAt(node, String(step)) : node?.member(String(step));
  return node?.type === "null" ? undefined : node;
}

const POSITION = /^(0|[1-9]\d*)$/;

function itemAt(list: JsonNode, step: string): JsonNode | undefined {
  return POSITION.test(step) ? list.items()[Number(step)] : undefined;
}

/** Something on the way to the value is of a type that cannot hold it, as a text is for a member. */
export function isBlocked(start: JsonNode, steps: readonly string[]): boolean {
  return steps.some((step, depth) => {
    const type = follow(start, steps.slice(0, depth))?.type ?? "object";
    return type !== "object" && !(type === "array" && POSITION.test(step));
  });
}
