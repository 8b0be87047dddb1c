// Whose word an event is.

import { isDefined } from "../../base/collections.ts";
import { comparableText } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import type { Context } from "../context.ts";
import { anchoredExchange } from "./contents.ts";
import type { CaseEvent } from "./model.ts";

/**
 * The event's `organization`, and then the provider on an Agent Card that the root covers, if that is another.
 * Each name is a `comparableText`.
 */
export function partiesOf(context: Pick<Context, "trusted">, event: CaseEvent): string[] {
  const exchange = anchoredExchange(context, event);
  const [own, provider] = [organizationIn(event.node), exchange && providerIn(exchange.node)];
  return [own, provider === own ? undefined : provider].filter(isDefined);
}

export function organizationIn(event: JsonNode): string | undefined {
  return nameIn(event.get("organization"));
}

export function providerIn(exchange: JsonNode): string | undefined {
  return nameIn(exchange.get("agent_card")?.get("provider")?.get("organization"));
}

/** Two events that name no party are of one party if their `actor` is the same. */
export function isOneParty(context: Context, a: CaseEvent, b: CaseEvent): boolean {
  const [[ofA], [ofB]] = [partiesOf(context, a), partiesOf(context, b)];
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
