import { truncate } from "../../../base/text.ts";
import type { Graph } from "../../../graph/graph.ts";
import { resultKey } from "../../../views/detail-view.ts";
import type { ResultDetails } from "../../../views/details.ts";
import type { Inspection } from "../../../views/inspection.ts";
import { subjectOf } from "../verify/result.ts";
import type { Verified } from "../verify/verify.ts";
import { chainGraph } from "./graph.ts";
import { pathGraph } from "./log-path.ts";
import { laidOpen } from "./parts.ts";

const MOST_RELATED = 200;

/** The part whose hashes show that a link holds, where that is not the part that it leads to. */
const SHOWN_BY: ReadonlyMap<string, string> = new Map([
  ["request>task", "request"],
  ["payload>evidence-id", "payload"],
  ["evidence-id>capsule", "evidence-id"],
  ["leaf>checkpoint", "leaf"],
  ["prior>checkpoint", "prior"],
]);

/** A link is laid open as the part that bears it out. */
export function partFor(key: string): string {
  const [from = key, to = from] = key.split(">");
  return SHOWN_BY.get(key) ?? (from.startsWith("content:") ? from : to);
}

export function inspect(
  verified: Verified,
  findings: ResultDetails["findings"],
  key: string,
): Inspection | undefined {
  const graph = key.startsWith("mmr:") ? pathGraph(verified) : chainGraph(verified, findings);
  const heading = headingOf(verified, graph, key);
  if (!heading) return undefined;
  const { hashes, sections } = laidOpen(verified, partFor(key));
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
  { contents }: Verified,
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
  const content = contents[Number(/^content:(\d+)$/.exec(key)?.[1])];
  return content && { kind: "node", title: content.kind, subtitle: content.name };
}

function relatedTo({ links, contents }: Verified, graph: Graph, key: string): Inspection["related"] {
  const neighbours = graph.edges
    .flatMap(({ key: own, from, to }) =>
      own === key ? [from, to] : from === key ? [to] : to === key ? [from] : [],
    )
    .filter((other) => key !== "task" || !other.startsWith("content:"));
  const related = [
    ...links
      .filter(({ from }) => from === key)
      .map(({ to, label }) => ({
        key: resultKey(to.id),
        label: `${label}: ${truncate(subjectOf(to), 60)}`,
      })),
    ...neighbours.map((other) => ({ key: other, label: titleIn(graph, other) })),
    ...(key === "task" ? contents : []).map(({ kind, name }, index) => ({
      key: `content:${index}`,
      label: `${kind} ${name}`,
    })),
  ];
  return [...new Map(related.map((entry) => [entry.key, entry])).values()].slice(0, MOST_RELATED);
}
