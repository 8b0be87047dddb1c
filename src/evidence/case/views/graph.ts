import { memoize, uniqueBy } from "../../../base/collections.ts";
import { receiptOf } from "../../../core/checks/receipts.ts";
import { missingTypes } from "../../../core/checks/required-evidence.ts";
import { comparisonKey, missingTypeKey } from "../../../core/format/element-keys.ts";
import type { CaseEvent, Link } from "../../../core/format/model.ts";
import { partiesOf } from "../../../core/format/party.ts";
import type { PartyStanding } from "../../../core/verdict.ts";
import type { Graph, GraphEdge, GraphNode, LaneState } from "../../../graph/graph.ts";
import { findingsByElement, unmarkedNode } from "../../../views/marking.ts";
import { eventAt } from "../elements.ts";
import { provenanceOf } from "../provenance.ts";
import type { ReadableCase, VerifiedCase } from "../result.ts";
import { describeBox } from "./box-details.ts";
import { drawnMarkingOf, edgeOf, type Marking, UNMARKED } from "./marks.ts";
import { laneOf } from "./organization.ts";
import { typeNameOf } from "./type-names.ts";

const ABSENT_LANE = "Not in the bundle";
const LANE_NOTE =
  "A lane holds the events that name one organization, or else one provider or actor. Its heading says whether that party confirmed them.";

const LANE_STATES: Record<PartyStanding["standing"], LaneState> = {
  confirmed: { words: "✓ confirmed", tone: "good" },
  disputed: { words: "✕ disputed", tone: "bad" },
  unconfirmed: { words: "? not confirmed", tone: "open" },
  "sealers-word": { words: "on the sealer's word", tone: "plain" },
};

/** The whole case, with placeholders (ghosts) for what should be there and is not. */
export const graphOf: (verified: VerifiedCase) => Graph = memoize((verified) => {
  const events = eventsOf(verified, (event) => eventMarking(verified, event));
  const links = verified.context.model.links.map((link) =>
    edgeOf(link, drawnMarkingOf(verified, link.key, true)),
  );
  const { ghosts, edges } = withGhosts(verified, links, missingEdgesOf(verified));
  return {
    ...events,
    nodes: [...withLaneStates(verified, [...events.nodes, ...omittedRecords(verified)]), ...ghosts],
    edges: [...edges, ...comparisonEdges(verified)],
  };
});

/** The links that are in the profile and not in the bundle. */
export function missingEdgesOf(verified: VerifiedCase): GraphEdge[] {
  return uniqueBy(verified.missingLinks, ({ key }) => key).map(({ key, fromKey, toKey }) => {
    const { mark } = drawnMarkingOf(verified, key, true);
    return { key, from: fromKey, to: toKey, ghost: true, mark, tags: ["missing link"] };
  });
}

/** What the parties confirmed is the sealed case, so the lanes of an altered one say nothing. */
function withLaneStates({ context, isIntact, custody }: VerifiedCase, nodes: GraphNode[]): GraphNode[] {
  const standings = new Map(isIntact ? custody.parties.map(({ party, standing }) => [party, standing]) : []);
  for (const node of nodes) {
    const event = eventAt(context.model, node.key);
    // An event that names no party gains nothing from an actor that has a party's name.
    const isNameless = event && partiesOf(context, event).length === 0 && !custody.owners.has(event.key);
    const standing = standings.get(isNameless ? undefined : node.lane);
    node.laneState = standing && LANE_STATES[standing];
  }
  return nodes;
}

/** Each is drawn as missing, in the lane of the party that holds it. */
function omittedRecords({ context, checks }: VerifiedCase): GraphNode[] {
  return checks
    .flatMap(({ findings }) => findings)
    .flatMap(({ facts, nodes: [key = ""] }): GraphNode[] => {
      if (facts.kind !== "omitted" || facts.addedIn !== undefined) return [];
      const { eventType, eventId } = facts.record;
      const node = unmarkedNode(key, eventType ? typeNameOf(context, eventType) : "Record", eventId, true);
      return [{ ...node, lane: facts.party, mark: "failure", tags: ["left out"] }];
    });
}

/** Only the events and the links between them. Nothing is marked, and nothing is drawn as missing. */
export const uncheckedGraphOf: (readable: ReadableCase) => Graph = memoize((readable) => ({
  ...eventsOf(readable, () => UNMARKED),
  edges: readable.context.model.links.flatMap((link) => (link.from ? edgeOf(link, UNMARKED) : [])),
  isUnchecked: true,
}));

function eventsOf(readable: ReadableCase, markingOf: (event: CaseEvent) => Marking): Omit<Graph, "edges"> {
  const { context } = readable;
  const { model, profile, byType } = context;
  const landmarks = new Set([...profile.types.keys()].map((type) => byType.get(type)?.at(-1)));
  return {
    nodes: model.events.map((event): GraphNode => {
      const { mark, tags } = markingOf(event);
      return {
        key: event.key,
        title: typeNameOf(context, event.type),
        detail: "",
        lane: laneOf(readable, event),
        type: event.type,
        isMinor: !profile.types.has(event.type),
        landmark: landmarks.has(event),
        ghost: false,
        mark,
        tags,
      };
    }),
    noun: "event",
    laneNote: LANE_NOTE,
    describe: (nodes: readonly GraphNode[]): string => describeBox(readable, nodes),
  };
}

/** An event with nothing against it can still say that its receipt holds, or how it came to be recorded. */
function eventMarking(verified: VerifiedCase, event: CaseEvent): Marking {
  const marking = drawnMarkingOf(verified, event.key);
  if (event.edition > 1 && verified.isIntact)
    return {
      mark: marking.mark === "none" ? "added" : marking.mark,
      tags: [...marking.tags, `edition ${event.edition}`],
    };
  if (marking.mark !== "none") return marking;
  const findings = findingsByElement(verified.findings).get(event.key);
  if (findings?.some(({ code }) => code === "RECORD_ASIDE")) return { mark: "none", tags: ["aside"] };
  if (receiptOf(verified.context, event)?.standing === "verified")
    return { mark: "none", tags: ["✓ receipt verified"] };
  const provenance = provenanceOf(event.node);
  if (!provenance) return marking;
  const mark = provenance === "asserted_at_sealing" ? "notice" : "none";
  return { mark, tags: [provenance.replaceAll("_", " ")] };
}

/** A line between two events that a broken rule compares, where no link joins them. */
function comparisonEdges(verified: VerifiedCase): GraphEdge[] {
  const edges = new Map<string, GraphEdge>();
  for (const { values, nodes, edges: keys } of [...verified.findings.values()].flat()) {
    const [own = "", ...others] = values ? nodes : [];
    for (const [index, other] of others.entries()) {
      const key = keys[index];
      const [from, to] = key === comparisonKey(own, other) ? [own, other] : [other, own];
      if (key === comparisonKey(from, to) && !edges.has(key))
        edges.set(key, { key, from, to, ghost: true, ...drawnMarkingOf(verified, key, true) });
    }
  }
  return [...edges.values()];
}

/** A ghost for each missing step and each unknown predecessor. A removed event is both, and is drawn once. */
function withGhosts(
  { context }: VerifiedCase,
  links: GraphEdge[],
  gaps: GraphEdge[],
): { ghosts: GraphNode[]; edges: GraphEdge[] } {
  const ghost = (key: string, title: string, detail: string, tag: string): GraphNode => ({
    ...unmarkedNode(key, title, detail, true),
    lane: ABSENT_LANE,
    mark: "failure",
    tags: [tag],
  });
  const dangling = context.model.links.filter(({ from }) => !from);
  const steps = missingTypes(context).map(({ type, label }) =>
    ghost(missingTypeKey(type), label, "required by the profile", "missing"),
  );
  const unknown = new Map(
    dangling.map(({ fromKey, predecessorId }) => [
      fromKey,
      ghost(fromKey, "Unknown event", predecessorId, "not found"),
    ]),
  );
  const stepKeys = new Map<string, string>();
  for (const step of steps) {
    const removed = unknown.get(soleUnknownInPlaceOf(step.key, dangling, gaps) ?? "");
    if (!removed) continue;
    Object.assign(step, { aliases: [removed.key], detail: removed.detail });
    unknown.delete(removed.key);
    stepKeys.set(removed.key, step.key);
  }
  const absorbed = new Set<GraphEdge>();
  const redirected = links.map((link) => {
    const from = stepKeys.get(link.from);
    if (from === undefined) return link;
    const same = gaps.filter((gap) => gap.from === from && gap.to === link.to);
    for (const gap of same) absorbed.add(gap);
    return { ...link, from, aliases: same.map(({ key }) => key) };
  });
  return {
    ghosts: [...steps, ...unknown.values()],
    edges: [...redirected, ...gaps.filter((gap) => !absorbed.has(gap))],
  };
}

/** The key of the one unknown predecessor that the events name which lack this step, and no other. */
function soleUnknownInPlaceOf(
  stepKey: string,
  dangling: readonly Link[],
  gaps: readonly GraphEdge[],
): string | undefined {
  const lacking = new Set(gaps.filter(({ from }) => from === stepKey).map(({ to }) => to));
  const lacksAnother = gaps.some(({ from, to }) => from !== stepKey && lacking.has(to));
  const named = new Set(dangling.filter(({ to }) => lacking.has(to.key)).map(({ fromKey }) => fromKey));
  return named.size === 1 && !lacksAnother ? [...named][0] : undefined;
}
