// What an event says: its payload and its agent's answer, as far as the root covers them.

import { memoize } from "../../base/collections.ts";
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
  { trusted }: Pick<Context, "trusted">,
  event: CaseEvent,
  { hash }: Exchange,
): "root" | "manifest" | undefined {
  if (event.committedEnvelope === hash) return "root";
  return trusted?.envelopeHashes?.get(event.id) === hash ? "manifest" : undefined;
}

export function anchoredExchange(context: Pick<Context, "trusted">, event: CaseEvent): Exchange | undefined {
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
