// The graph as rows: every node, ghosts included, with every link that leads to it.

import { groupBy, isDefined, memoize } from "../../../base/collections.ts";
import { pageOf } from "../../../base/paging.ts";
import { mapInBatches, type Task } from "../../../base/task.ts";
import type { GraphEdge, GraphNode } from "../../../graph/graph.ts";
import { canonicalText } from "../../../json/canonical.ts";
import { eventsByKey } from "../elements.ts";
import type { CaseEvent } from "../model.ts";
import type { VerifiedCase } from "../verify.ts";
import { actorOf, graphOf } from "./graph.ts";

const LINKS_PER_ROW = 12;

export interface EventRow {
  node: GraphNode;
  /** Absent for a ghost. */
  event?: { id: string; sequence: string; actor: string; hash: string };
  links: { edge: GraphEdge; from: string }[];
  moreLinks: number;
}

export interface EventQuery {
  text: string;
  failingOnly: boolean;
  /** A page number from 0, or the key of an element whose page is wanted. */
  page: number | string;
  pageSize: number;
}

export interface EventPage {
  rows: EventRow[];
  page: number;
  matches: number;
  total: number;
}

const layoutOf: (verified: VerifiedCase) => {
  incoming: Map<string, GraphEdge[]>;
  titles: Map<string, string>;
} = memoize((verified) => {
  const { nodes, edges } = graphOf(verified);
  const events = eventsByKey(verified.context.model);
  const titles = new Map(
    nodes.map(({ key, title, detail }) => [
      key,
      events.get(key)?.id ?? (key.startsWith("#missing") ? title : detail),
    ]),
  );
  return { incoming: groupBy(edges, ({ to }) => to), titles };
});

/** `matching` holds the keys of the events that `searchEvents` found, if there is a search. */
export function eventPage(
  verified: VerifiedCase,
  query: EventQuery,
  matching: ReadonlySet<string> | undefined,
): EventPage {
  const { nodes } = graphOf(verified);
  const { incoming, titles } = layoutOf(verified);
  const events = eventsByKey(verified.context.model);
  const wanted = query.text.trim().toLowerCase();
  const found = nodes.filter(
    (node) =>
      (!query.failingOnly || node.mark === "failure") &&
      (!matching || matching.has(node.key) || `${node.title} ${node.detail}`.toLowerCase().includes(wanted)),
  );
  const holds = ({ key }: GraphNode): boolean =>
    key === query.page || (incoming.get(key) ?? []).some((edge) => edge.key === query.page);
  const { items, page } = pageOf(found, query.page, query.pageSize, holds);
  const rows = items.map((node): EventRow => {
    const event = events.get(node.key);
    const edges = incoming.get(node.key) ?? [];
    return {
      node,
      event: event && {
        id: event.id,
        sequence: String(event.sequence),
        actor: actorOf(event),
        hash: event.recordedHash,
      },
      links: edges
        .slice(0, LINKS_PER_ROW)
        .map((edge) => ({ edge, from: titles.get(edge.from) ?? edge.from })),
      moreLinks: Math.max(0, edges.length - LINKS_PER_ROW),
    };
  });
  return { rows, page, matches: found.length, total: nodes.length };
}

/** The keys of the events that hold the text: in a field, a hash or their exchange. */
export function* searchEvents({ context }: VerifiedCase, text: string): Task<Set<string>> {
  const wanted = JSON.stringify(text.trim().replace(/^sha256:/i, ""))
    .slice(1, -1)
    .toLowerCase();
  const hits = yield* mapInBatches("Searching", context.model.events, (event) =>
    searchableText(event).toLowerCase().includes(wanted) ? event.key : undefined,
  );
  return new Set(hits.filter(isDefined));
}

/** Without the stored proof, which holds other events' hashes and would match for them. */
function searchableText({ node, hash, links, exchanges }: CaseEvent): string {
  const fields = node
    .entries()
    .filter(([name]) => name !== "merkle_proof")
    .map(([, value]) => canonicalText(value));
  return [
    ...fields,
    hash,
    ...links.map((link) => link.hash),
    ...exchanges.flatMap((exchange) => [exchange.hash, canonicalText(exchange.node)]),
  ].join("\n");
}
