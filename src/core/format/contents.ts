// What an event says: its payload and its agent's answer, as far as the root covers them, and whose word it is.

import { memoize } from "../../base/collections.ts";
import { comparableText } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import type { Context } from "../context.ts";
import { type AnswerPart, answerOf } from "./answer.ts";
import type { Exchange, Located } from "./bundle.ts";
import { readExchange } from "./exchange.ts";
import { type CaseEvent, soleExchange } from "./model.ts";
import { expectedInitiationDigest } from "./payload.ts";

export const PAYLOAD = "the event's payload";

/** A value in an event or in its exchange, to which `path` leads. */
export interface Content extends Pick<AnswerPart, "place" | "path" | "node" | "isText"> {
  record: Located;
}

/** Memoized, because each table of each rulebook reads it. */
export const answerIn: (exchange: Exchange) => readonly Content[] = memoize((record) =>
  answerOf(record.node).flatMap(({ place, path, isText, data }) =>
    data ? { record, place, path, isText, node: data } : [],
  ),
);

/** What commits to the whole exchange, if anything does. `a2a_envelope_hash` does not: it can be rewritten with it. */
export function anchorOf(
  { trusted }: Context,
  event: CaseEvent,
  { hash }: Exchange,
): "root" | "manifest" | undefined {
  if (event.node.get("envelope_commitment")?.is(hash)) return "root";
  return trusted?.envelopeHashes?.get(event.id) === hash ? "manifest" : undefined;
}

export function anchoredExchange(context: Context, event: CaseEvent): Exchange | undefined {
  const exchange = soleExchange(event);
  return exchange && anchorOf(context, event, exchange) ? exchange : undefined;
}

/** What a rulebook's `/data` stands for. */
export function contentsOf(context: Context, event: CaseEvent): readonly Content[] {
  const node = event.node.get("payload");
  const answer = coveredAnswer(context, event);
  return node
    ? [{ record: event, place: PAYLOAD, path: ["payload"], isText: false, node }, ...answer]
    : answer;
}

/** Of an exchange that is not anchored, the root covers only the one Part that gives `payload_sha256`. */
function coveredAnswer(context: Context, event: CaseEvent): readonly Content[] {
  const exchange = soleExchange(event);
  if (!exchange) return [];
  if (anchoredExchange(context, event)) return answerIn(exchange);
  if (event.payloadMatches.every((place) => place === "payload")) return [];
  const hashed = readExchange(exchange.node).data?.node;
  return answerIn(exchange).filter(({ node }) => node.tape === hashed?.tape && node.token === hashed.token);
}

/** The event records the digest of some content, and the bundle does not hold that content. */
export function lacksContent({ node, type, payloadMatches }: CaseEvent): boolean {
  if (!node.get("payload_sha256") || payloadMatches.length > 0) return false;
  return type !== "human_initiation" || expectedInitiationDigest(node) !== undefined;
}

/** The event's `organization`, or else the provider on an Agent Card that the root covers. */
export function partyOf(context: Context, event: CaseEvent): string | undefined {
  return (
    nameIn(event.node.get("organization")) ??
    nameIn(anchoredExchange(context, event)?.node.get("agent_card")?.get("provider")?.get("organization"))
  );
}

/** Two events that name no party are of one party if their `actor` is the same. */
export function isOneParty(context: Context, a: CaseEvent, b: CaseEvent): boolean {
  const [ofA, ofB] = [partyOf(context, a), partyOf(context, b)];
  return ofA === ofB && (ofA !== undefined || nameIn(a.node.get("actor")) === nameIn(b.node.get("actor")));
}

function nameIn(node: JsonNode | undefined): string | undefined {
  return comparableText(node?.string ?? "") || undefined;
}

/** The earlier events of its own type and party that an event rests directly on, as an amendment or a retry does. */
export function supersededBy(context: Context, event: CaseEvent): CaseEvent[] {
  return event.links.flatMap(({ from }) =>
    from?.type === event.type && from.sequence < event.sequence && isOneParty(context, from, event)
      ? from
      : [],
  );
}
