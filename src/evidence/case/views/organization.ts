import { type CaseEvent, soleExchange } from "../../../core/format/model.ts";
import { partiesOf } from "../../../core/format/party.ts";
import type { ReadableCase } from "../result.ts";

export function actorOf(event: CaseEvent): string {
  return (
    event.node.get("actor")?.string ?? soleExchange(event)?.node.get("agent")?.string ?? "no actor stated"
  );
}

export function organizationOf(event: CaseEvent): string {
  return (
    event.node.get("organization")?.string ||
    soleExchange(event)?.node.get("agent_card")?.get("provider")?.get("organization")?.string ||
    actorOf(event)
  );
}

/** Its party, or else whoever confirmed it, or else whatever name it gives. */
export function laneOf({ context, custody }: ReadableCase, event: CaseEvent): string {
  return partiesOf(context, event)[0] ?? custody?.owners.get(event.key) ?? organizationOf(event);
}
