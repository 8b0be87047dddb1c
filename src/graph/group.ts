// A drawing stays quick and readable up to about a hundred boxes. Past that, the failures and their
// neighbours are drawn, and the rest is put into counted groups.
import { type Adjacency, adjacencyOf, neighboursOf } from "./adjacency.ts";
import { type Graph, type GraphEdge, type GraphNode, isLoud } from "./graph.ts";

const MARKED_SHOWN = 20;
const NEIGHBOURS_EACH = 4;
const MOST_GROUPS = 20;

/** The members of each box, where most boxes hold one node. The nodes in `wanted` stand alone. */
export function groupsOf(graph: Graph, wanted: readonly number[]): number[][] {
  const shown = new Set([...wanted, ...mostTelling(graph)]);
  return [
    ...[...shown].sort((a, b) => a - b).map((node) => [node]),
    ...groupHidden(adjacencyOf(graph), shown),
  ];
}

function mostTelling(graph: Graph): number[] {
  const adjacency = adjacencyOf(graph);
  const where = (isWanted: (node: GraphNode) => boolean): number[] => {
    const found: number[] = [];
    for (let at = 0; at < graph.nodes.length && found.length < MARKED_SHOWN; at++)
      if (isWanted(graph.nodes[at] as GraphNode)) found.push(at);
    return found;
  };
  const endsOf = ({ from, to }: GraphEdge): number[] =>
    [from, to].map((key) => adjacency.positions.get(key) as number);
  // One broken link can orphan many events, so the breaks are shown before the orphans.
  const marked = new Set([
    ...where((node) => node.ghost && isLoud(node)),
    ...graph.edges
      .filter(isLoud)
      .slice(0, MARKED_SHOWN / 2)
      .flatMap(endsOf),
    ...where(isLoud),
  ]);
  const centres = [...marked].slice(0, MARKED_SHOWN);
  return [
    ...where(({ landmark }) => landmark === true),
    ...centres,
    ...centres.flatMap((centre) => neighboursOf(adjacency, centre).slice(0, NEIGHBOURS_EACH)),
  ];
}

/** Finds connected runs of hidden nodes, and groups the runs that are attached to the same shown nodes. */
function groupHidden(adjacency: Adjacency, shown: ReadonlySet<number>): number[][] {
  const seen = new Uint8Array(adjacency.successors.length);
  const byAttachment = new Map<string, number[]>();
  for (const start of seen.keys()) {
    if (seen[start] || shown.has(start)) continue;
    const run = [start];
    const attachments = new Set<number>();
    seen[start] = 1;
    for (const member of run) {
      for (const neighbour of neighboursOf(adjacency, member)) {
        if (shown.has(neighbour)) attachments.add(neighbour);
        else if (!seen[neighbour]) {
          seen[neighbour] = 1;
          run.push(neighbour);
        }
      }
    }
    const attachment = [...attachments].sort((a, b) => a - b).join();
    const name = byAttachment.has(attachment) || byAttachment.size < MOST_GROUPS ? attachment : "rest";
    const members = byAttachment.get(name) ?? [];
    for (const member of run) members.push(member);
    byAttachment.set(name, members);
  }
  return [...byAttachment.values()];
}
