// The graph as rows: every node, missing events included, with every link that leads to it.

import { groupBy, isDefined, memoize } from "../../../base/collections.ts";
import { type Job, mapInBatches } from "../../../base/job.ts";
import { pageOf } from "../../../base/paging.ts";
import { shortHash } from "../../../base/text.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import {
  captionOf,
  type GraphEdge,
  type GraphNode,
  isPartOfFailure,
  keysOf,
  type Mark,
} from "../../../graph/graph.ts";
import { canonicalText } from "../../../json/canonical.ts";
import type { JsonNode } from "../../../json/node.ts";
import { SCREEN } from "../../../report/audience.ts";
import { eventAt } from "../elements.ts";
import type { VerifiedCase } from "../result.ts";
import { fullDateOf, tellingValueOf } from "./box-details.ts";
import { graphOf, missingEdgesOf } from "./graph.ts";
import { edgeOf, markingOf } from "./marks.ts";
import { actorOf, organizationOf } from "./organization.ts";

const LINKS_PER_ROW = 12;
const QUIET_STATUS: Partial<Record<Mark, string>> = { none: "no fault found", compared: "only compared" };

export interface EventRow {
  node: GraphNode;
  /** The line under its title. */
  note: string;
  status: string;
  /** Absent if the row stands for a missing event. */
  event?: {
    id: string;
    sequence: string;
    organization: string;
    actor: string;
    date: string | undefined;
    hash: string;
  };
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
  /** What was searched for. */
  text: string;
  rows: EventRow[];
  page: number;
  matches: number;
  total: number;
}

/** By the node that they would lead to. In a table, every failure counts alike. */
const missingLinksOf: (verified: VerifiedCase) => Map<string, GraphEdge[]> = memoize((verified) =>
  groupBy(
    missingEdgesOf(verified).map((edge): GraphEdge => ({ ...edge, mark: "failure" })),
    ({ to }) => to,
  ),
);

const nodesByKey: (verified: VerifiedCase) => ReadonlyMap<string, GraphNode> = memoize(
  (verified) => new Map(graphOf(verified).nodes.map((node) => [node.key, node])),
);

function rowOf(verified: VerifiedCase, node: GraphNode, withValue: boolean = true): EventRow {
  const { model } = verified.context;
  const event = eventAt(model, node.key);
  const missing = missingLinksOf(verified).get(node.key) ?? [];
  const titleOf = (key: string): string | undefined =>
    eventAt(model, key)?.id ?? nodesByKey(verified).get(key)?.title;
  const links = [
    ...(event?.links.slice(0, LINKS_PER_ROW) ?? []).map((link) => ({
      edge: edgeOf(link, markingOf(verified, link.key, true)),
      from: link.predecessorId,
    })),
    ...missing.map((edge) => ({ edge, from: titleOf(edge.from) ?? edge.from })),
  ].slice(0, LINKS_PER_ROW);
  const isAtFault = event && isPartOfFailure(node) && node.mark !== "compared";
  const marked = isAtFault ? { ...node, ...markingOf(verified, node.key) } : node;
  const value = withValue && event && tellingValueOf(verified.context, event, SCREEN);
  return {
    node: marked,
    note: event ? [value, event.id].filter(Boolean).join(" · ") : node.detail,
    status: QUIET_STATUS[marked.mark] ?? captionOf(marked),
    event: event && {
      id: event.id,
      sequence: String(event.sequence),
      organization: organizationOf(event),
      actor: actorOf(event),
      date: fullDateOf(event),
      hash: event.recordedHash,
    },
    links,
    moreLinks: (event?.links.length ?? 0) + missing.length - links.length,
  };
}

/** `matching` holds the keys of the rows that `searchEvents` found, if there is a search. */
export function eventPage(
  verified: VerifiedCase,
  query: EventQuery,
  matching: ReadonlySet<string> | undefined,
): EventPage {
  const { nodes, edges } = graphOf(verified);
  const found = nodes.filter(
    (node) => (!query.failingOnly || isPartOfFailure(node)) && (!matching || matching.has(node.key)),
  );
  // A link is listed in the row of the node that it leads to.
  const at = query.page;
  const rowKey = typeof at === "string" && (edges.find((edge) => keysOf(edge).includes(at))?.to ?? at);
  const { items, page } = pageOf(found, at, query.pageSize, ({ key }) => key === rowKey);
  return {
    text: query.text,
    rows: items.map((node) => rowOf(verified, node)),
    page,
    matches: found.length,
    total: nodes.length,
  };
}

/** The keys of the rows that show the text, or whose event holds it: in a field, a hash or its exchange. */
export function* searchEvents(verified: VerifiedCase, text: string): Job<Set<string>> {
  const typed = text.trim().toLowerCase();
  const wanted = JSON.stringify(text.trim().replace(/^sha256:/i, ""))
    .slice(1, -1)
    .toLowerCase();
  const holdsIt = (searched: string): boolean => searched.toLowerCase().includes(wanted);
  const isNumber = /^[\d.e+-]+$/.test(wanted);
  const isIn = (node: JsonNode): boolean => holdsIt(searchedText(node, isNumber));
  // Events that repeat an id share one list of exchanges, which is searched once.
  const inExchanges = memoize((exchanges: CaseEvent["exchanges"]) =>
    exchanges.some(({ node, hash }) => holdsIt(hash) || isIn(node)),
  );
  // One look at the whole event rules out most. Its stored proof holds other events' hashes, and does not count.
  const inEvent = ({ node, hash, links, exchanges }: CaseEvent): boolean =>
    holdsIt(hash) ||
    links.some((link) => holdsIt(link.hash)) ||
    (isIn(node) && node.entries().some(([name, value]) => name !== "merkle_proof" && isIn(value))) ||
    inExchanges(exchanges);
  // A row's value takes long to read, and the event holds it too, unless it is a formatted number or runs into the id.
  const mayBeInNote = /^[\d.,-]+$|·/.test(typed);
  const hits = yield* mapInBatches("Searching", graphOf(verified).nodes, (node) => {
    const event = eventAt(verified.context.model, node.key);
    const isHit =
      (event && inEvent(event)) ||
      shownText(rowOf(verified, node, mayBeInNote))
        .toLowerCase()
        .includes(typed);
    return isHit ? node.key : undefined;
  });
  return new Set(hits.filter(isDefined));
}

function shownText({ node, note, status, event, links }: EventRow): string {
  const ofEvent = event
    ? [event.sequence, event.organization, event.actor, event.date, shortHash(event.hash)]
    : [];
  const ofLinks = links.map(({ edge, from }) => `${from} ${captionOf(edge)}`);
  return [node.title, note, status, ...ofEvent, ...ofLinks].join("\n");
}

/** The end of a number with more digits than a double keeps, or with an exponent. */
const MAY_BE_RESPELLED = /\.\d{16}|[eE][+-]?\d+(?![\w"-])/;

/** The file's own text is much faster to get than the canonical text, so it is used unless the two may differ. */
function searchedText(node: JsonNode, forNumber: boolean): string {
  const text = node.looseText;
  return text.includes("\\") || (forNumber && MAY_BE_RESPELLED.test(text)) ? canonicalText(node) : text;
}
