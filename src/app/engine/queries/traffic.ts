// Pages of a protocol audit, for a capture or for the exchanges of a case.
import type { Call } from "../../../a2a/model.ts";
import { type Page, pageOf } from "../../../base/paging.ts";
import type { VerifiedCase } from "../../../evidence/case/index.ts";
import { drawnMarkingOf, exchangeCoverage, typeNameOf } from "../../../evidence/case/views/index.ts";
import type { TrafficDetails } from "../../../evidence/traffic/index.ts";
import {
  type Conversation,
  conversationOf,
  entryKey,
  type TaskPath,
  taskPath,
} from "../../../evidence/traffic/index.ts";
import type { TrafficFacts } from "../../../report/report.ts";
import type { Coverage } from "../../../views/inspection.ts";
import type { OpenResults } from "../open-results.ts";

export interface ShownConversation extends Conversation {
  /** The element that shows its raw data in the inspector. In a case, that is its event. */
  key: string;
  coverage?: Coverage;
  /** In a case, the event that it lies behind, and what fails in that event. */
  event?: { name: string; id: string; faults: string[] };
}

function ownerOf(
  { eventId }: Call,
  owner: VerifiedCase | undefined,
): Parameters<typeof exchangeCoverage>[1] | undefined {
  return eventId === undefined ? undefined : owner?.context.model.byId.get(eventId)?.[0];
}

function faultsOf(call: Call, owner: VerifiedCase | undefined): string[] {
  const event = ownerOf(call, owner);
  const marking = owner && event && drawnMarkingOf(owner, event.key);
  return marking?.mark === "failure" ? marking.tags : [];
}

function shownConversation(
  call: Call,
  { audit }: TrafficDetails,
  owner: VerifiedCase | undefined,
): ShownConversation {
  const event = ownerOf(call, owner);
  const exchange = owner?.context.model.bundle.exchanges[call.entry];
  const coverage = owner && (event && exchange ? exchangeCoverage(owner.context, event, exchange) : "none");
  return {
    ...conversationOf(call, audit),
    key: event?.key ?? entryKey(call.entry),
    coverage,
    event: owner &&
      event && { name: typeNameOf(owner.context, event.type), id: event.id, faults: faultsOf(call, owner) },
  };
}

export async function conversations(
  open: OpenResults,
  id: string,
  at: number | string,
  size: number,
): Promise<Page<ShownConversation> & { facts: TrafficFacts; firstFailing: string | undefined }> {
  const [details, owner] = await open.audit(id);
  const page = pageOf(
    details.audit.traffic.calls,
    at,
    size,
    (call) => (ownerOf(call, owner)?.key ?? entryKey(call.entry)) === at,
  );
  const facts = { ...(details.result.traffic as TrafficFacts), tasks: [] };
  const failing = details.audit.traffic.calls.find((call) => faultsOf(call, owner).length > 0);
  return {
    ...page,
    items: page.items.map((call) => shownConversation(call, details, owner)),
    facts,
    firstFailing: failing && ownerOf(failing, owner)?.key,
  };
}

export async function cited(
  open: OpenResults,
  id: string,
  entries: readonly number[],
): Promise<ShownConversation[]> {
  const [details, owner] = await open.audit(id);
  return details.audit.traffic.calls
    .filter(({ entry }) => entries.includes(entry))
    .map((call) => shownConversation(call, details, owner));
}

export async function taskPaths(
  open: OpenResults,
  id: string,
  at: number | string,
  size: number,
): Promise<Page<TaskPath>> {
  const { traffic } = (await open.audit(id))[0].audit;
  const page = pageOf(traffic.tasks.all, at, size, ({ key }) => key === at);
  return { ...page, items: page.items.map((task) => taskPath(task, traffic)) };
}
