// Pages of a protocol audit, for a capture or for the exchanges of a case.
import type { Call } from "../../a2a/model.ts";
import { type Page, pageOf } from "../../base/paging.ts";
import type { VerifiedCase } from "../../evidence/case/verify/verify.ts";
import { exchangeCoverage } from "../../evidence/case/views/coverage.ts";
import type { TrafficDetails } from "../../evidence/traffic/details.ts";
import { type Conversation, conversationOf } from "../../evidence/traffic/views/conversations.ts";
import { entryKey } from "../../evidence/traffic/views/inspect.ts";
import type { TrafficFacts } from "../../report/report.ts";
import type { Coverage } from "../../views/inspection.ts";

export interface ShownConversation extends Conversation {
  /** What to select to see it raw: in a case its event, where each field is marked as covered or not. */
  key: string;
  coverage?: Coverage;
}

function ownerOf(
  { eventId }: Call,
  owner: VerifiedCase | undefined,
): Parameters<typeof exchangeCoverage>[1] | undefined {
  return eventId === undefined ? undefined : owner?.context.model.byId.get(eventId)?.[0];
}

export function shownConversation(
  call: Call,
  { audit }: TrafficDetails,
  owner: VerifiedCase | undefined,
): ShownConversation {
  const event = ownerOf(call, owner);
  const exchange = owner?.context.model.bundle.exchanges[call.entry];
  const coverage = owner && (event && exchange ? exchangeCoverage(owner.context, event, exchange) : "none");
  return { ...conversationOf(call, audit), key: event?.key ?? entryKey(call.entry), coverage };
}

export function conversationPage(
  details: TrafficDetails,
  owner: VerifiedCase | undefined,
  at: number | string,
  size: number,
): Page<ShownConversation> & { facts: TrafficFacts } {
  const page = pageOf(
    details.audit.traffic.calls,
    at,
    size,
    (call) => (ownerOf(call, owner)?.key ?? entryKey(call.entry)) === at,
  );
  const facts = { ...(details.result.traffic as TrafficFacts), tasks: [] };
  return { ...page, items: page.items.map((call) => shownConversation(call, details, owner)), facts };
}
