import { truncate } from "../../../base/text.ts";
import type { Graph } from "../../../graph/graph.ts";
import { type Inspection, type Preimage, preimageOf } from "../../../views/inspection.ts";
import type { Marking } from "../../../views/marking.ts";
import { subjectOf } from "../explain/result.ts";
import { type Edge, edgeKey, type NodeKey } from "../verify/outcome.ts";
import type { Verified } from "../verify/verify.ts";
import { chainGraph } from "./graph.ts";
import { pathGraph } from "./log-path.ts";
import { laidOpen } from "./parts.ts";
import type { LaidOpen } from "./sections.ts";

const MOST_RELATED = 200;

/** An edge is inspected as the node at its end, except for these, whose hashes belong to their start. */
const SHOWN_BY_START: readonly Edge[] = [
  ["request", "task"],
  ["payload", "evidence-id"],
  ["evidence-id", "capsule"],
  ["leaf", "checkpoint"],
  ["prior", "checkpoint"],
];

function contentKeys({ contents }: Verified): string[] {
  return contents.map((_, index): NodeKey => `content:${index}`);
}

/** The graph that has this node or edge: the path through the log, or else the chain. */
function graphWith(verified: Verified, marking: Marking, key: string): Graph {
  const path = pathGraph(verified);
  return [...path.nodes, ...path.edges].some((one) => one.key === key) ? path : chainGraph(verified, marking);
}

function partAt(verified: Verified, { edges }: Graph, key: string): LaidOpen {
  const edge = edges.find((one) => one.key === key);
  if (!edge) return laidOpen(verified, key);
  const byStart = SHOWN_BY_START.map(edgeKey).includes(key) || contentKeys(verified).includes(edge.from);
  return laidOpen(verified, byStart ? edge.from : edge.to);
}

export function preimageAt(
  verified: Verified,
  marking: Marking,
  key: string,
  hashId: string,
): Preimage | undefined {
  const row = partAt(verified, graphWith(verified, marking, key), key).hashes.find(({ id }) => id === hashId);
  return row && preimageOf(row.hash.bytes, row.madeFrom?.node);
}

export function inspect(verified: Verified, marking: Marking, key: string): Inspection | undefined {
  const graph = graphWith(verified, marking, key);
  const heading = headingOf(verified, graph, key);
  if (!heading) return undefined;
  const { hashes, sections } = partAt(verified, graph, key);
  return {
    key,
    ...heading,
    hashes: hashes.map(({ id, label, recorded, hash }) => ({ id, label, recorded, recomputed: hash.digest })),
    sections,
    related: relatedTo(verified, graph, key),
  };
}

function titleIn({ nodes }: Graph, key: string): string {
  return nodes.find((node) => node.key === key)?.title ?? key;
}

function headingOf(
  verified: Verified,
  graph: Graph,
  key: string,
): Pick<Inspection, "kind" | "title" | "subtitle"> | undefined {
  const node = graph.nodes.find((node) => node.key === key);
  if (node) return { kind: node.ghost ? "ghost" : "node", title: node.title, subtitle: node.detail };
  const edge = graph.edges.find((edge) => edge.key === key);
  if (edge)
    return {
      kind: "edge",
      title: `${titleIn(graph, edge.from)} → ${titleIn(graph, edge.to)}`,
      subtitle: edge.tags.join(", "),
    };
  const content = verified.contents[contentKeys(verified).indexOf(key)];
  return content && { kind: "node", title: content.kind, subtitle: content.name };
}

function relatedTo(verified: Verified, graph: Graph, key: string): Inspection["related"] {
  const { links, contents } = verified;
  const ofContents = new Set(contentKeys(verified));
  const neighbours = graph.edges
    .flatMap(({ key: own, from, to }) =>
      own === key ? [from, to] : from === key ? [to] : to === key ? [from] : [],
    )
    .filter((other) => key !== "task" || !ofContents.has(other));
  const related: Inspection["related"] = [
    ...links
      .filter(({ from }) => from === key)
      .map(({ to, label }) => ({ resultId: to.id, label: `${label}: ${truncate(subjectOf(to), 60)}` })),
    ...neighbours.map((other) => ({ key: other, label: titleIn(graph, other) })),
    ...(key === "task" ? contents : []).map(({ kind, name }, index) => ({
      key: `content:${index}`,
      label: `${kind} ${name}`,
    })),
  ];
  const distinct = new Map(related.map((entry) => [entry.key ?? entry.resultId, entry]));
  return [...distinct.values()].slice(0, MOST_RELATED);
}
