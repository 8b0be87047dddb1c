// Who an event says that it comes from. This is the record's own word: no check confirms it.
import { type CaseEvent, soleExchange } from "../../../core/format/model.ts";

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
