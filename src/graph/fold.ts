// A drawing stays quick and readable up to a few hundred elements. Past that, the failures and
// their neighbours are drawn and the rest is folded into counted groups.
import { memoize } from "../base/collections.ts";
import { count, formatNumber } from "../base/text.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";

const MOST_ELEMENTS = 400;
const MARKED_NODES = 40;
const NEIGHBOURS_EACH = 4;
const MOST_GROUPS = 40;
const UNFOLD_STEP = 12;

export interface FoldedGraph extends Graph {
  /** Says what was left out, when anything was. */
  note?: string;
}

interface Index {
  positions: Map<string, number>;
  /** The ends of each edge as node positions. */
  from: number[];
  to: number[];
  neighbours: number[][];
}

const indexOf: (graph: Graph) => Index = memoize(({ nodes, edges }) => {
  const positions = new Map(nodes.map(({ key }, position) => [key, position]));
  const from = edges.map((edge) => positions.get(edge.from) as number);
  const to = edges.map((edge) => positions.get(edge.to) as number);
  const neighbours: number[][] = nodes.map(() => []);
  for (const [edge, start] of from.entries()) {
    const end = to[edge] as number;
    neighbours[start]?.push(end);
    neighbours[end]?.push(start);
  }
  return { positions, from, to, neighbours };
});

/** `pinned` are keys of nodes or edges that the reader asked to see. */
export function fold(
  graph: Graph,
  pinned: readonly string[] = [],
  wholeUpTo: number = MOST_ELEMENTS,
): FoldedGraph {
  if (graph.nodes.length + graph.edges.length <= wholeUpTo) return graph;
  const index = indexOf(graph);
  const shown = chooseShown(graph, index, new Set(pinned));
  const hidden = groupHidden(graph, index, shown);
  // A group of one would take the same room as its member.
  for (const [only, another] of hidden) if (another === undefined) shown.add(only as number);
  const groups = hidden.filter(({ length }) => length > 1);
  if (groups.length === 0 && graph.edges.length <= MOST_ELEMENTS) return graph;
  const groupOf = new Int32Array(graph.nodes.length).fill(-1);
  for (const [number, members] of groups.entries()) for (const member of members) groupOf[member] = number;
  const groupNodes = groups.map((members, number) => groupNode(graph, members, number));
  const nodes = [...shown].sort((a, b) => a - b).map((position) => graph.nodes[position] as GraphNode);
  const edges = foldEdges(graph, index, groupOf, new Set(pinned));
  const marked = (node: GraphNode): boolean => node.mark !== "none" && node.mark !== "notice";
  const allMarked = graph.nodes.filter(marked).length;
  const markedShown = nodes.filter(marked).length;
  const which =
    markedShown === allMarked
      ? "those that are marked"
      : `${formatNumber(markedShown)} of the ${formatNumber(allMarked)} that are marked`;
  const focus = allMarked === 0 ? "the main path" : `${which}, and their neighbours`;
  const note = `Showing ${formatNumber(nodes.length)} of ${count(graph.nodes.length, "node")}: ${focus}. The rest are folded into groups.`;
  return { nodes: [...nodes, ...groupNodes], edges, note };
}

function chooseShown({ nodes, edges }: Graph, index: Index, pinned: ReadonlySet<string>): Set<number> {
  const where = (wanted: (node: GraphNode) => boolean): number[] => {
    const found: number[] = [];
    for (let at = 0; at < nodes.length && found.length < MARKED_NODES; at++)
      if (wanted(nodes[at] as GraphNode)) found.push(at);
    return found;
  };
  const endsOf = (wanted: (edge: GraphEdge) => boolean): number[] =>
    edges
      .filter(wanted)
      .slice(0, MARKED_NODES / 2)
      .flatMap(({ from, to }) => [index.positions.get(from) as number, index.positions.get(to) as number]);
  // One broken link can orphan many events, so the breaks are shown before the orphans.
  const marked = new Set([
    ...where(({ ghost }) => ghost),
    ...endsOf(({ mark }) => mark !== "none" && mark !== "notice"),
    ...where(({ mark }) => mark !== "none" && mark !== "notice"),
  ]);
  const centres = [...marked].slice(0, MARKED_NODES);
  return new Set([
    ...[...pinned].flatMap((key) => index.positions.get(key) ?? []),
    ...([...pinned].some((key) => !index.positions.has(key)) ? endsOf(({ key }) => pinned.has(key)) : []),
    ...where(({ landmark }) => landmark === true),
    ...centres,
    ...centres.flatMap((centre) => index.neighbours[centre]?.slice(0, NEIGHBOURS_EACH) ?? []),
  ]);
}

/** Finds connected runs of hidden nodes, and groups the runs that are attached to the same shown nodes. */
function groupHidden({ nodes }: Graph, { neighbours }: Index, shown: ReadonlySet<number>): number[][] {
  const seen = new Uint8Array(nodes.length);
  const isShown = new Uint8Array(nodes.length);
  for (const position of shown) isShown[position] = 1;
  const byAttachment = new Map<string, number[]>();
  let last = { attachments: [-1], members: [] as number[] };
  for (let start = 0; start < nodes.length; start++) {
    if (seen[start] || isShown[start]) continue;
    const run = [start];
    const attachments: number[] = [];
    seen[start] = 1;
    for (const member of run) {
      for (const neighbour of neighbours[member] ?? []) {
        if (isShown[neighbour]) {
          if (!attachments.includes(neighbour)) attachments.push(neighbour);
        } else if (!seen[neighbour]) {
          seen[neighbour] = 1;
          run.push(neighbour);
        }
      }
    }
    // When one node has many children, most runs have the same attachments as the previous one, so the lookup is
    // skipped.
    if (
      attachments.length !== last.attachments.length ||
      attachments.some((at, index) => at !== last.attachments[index])
    ) {
      const attachment = [...attachments].sort((a, b) => a - b).join();
      const name = byAttachment.has(attachment) || byAttachment.size < MOST_GROUPS ? attachment : "rest";
      last = { attachments, members: byAttachment.get(name) ?? [] };
      byAttachment.set(name, last.members);
    }
    for (const member of run) last.members.push(member);
  }
  return [...byAttachment.values()];
}

function groupNode({ nodes }: Graph, members: readonly number[], number: number): GraphNode {
  const failing = members.filter((member) => nodes[member]?.mark === "failure").length;
  return {
    key: groupKey(number),
    title: `${formatNumber(members.length)} more`,
    detail: "folded together",
    mark: failing > 0 ? "failure" : "none",
    ghost: false,
    tags: failing > 0 ? [`${formatNumber(failing)} failing`] : [],
    unfolds: members.slice(0, UNFOLD_STEP).map((member) => (nodes[member] as GraphNode).key),
  };
}

function groupKey(number: number): string {
  return `#group:${number}`;
}

/** `groupOf` holds each node's group, or -1. */
function foldEdges(
  { nodes, edges }: Graph,
  index: Index,
  groupOf: Int32Array,
  pinned: ReadonlySet<string>,
): GraphEdge[] {
  const urgent: GraphEdge[] = [];
  const plain: GraphEdge[] = [];
  const toGroups = new Map<number, GraphEdge>();
  // Groups are numbered after the nodes, so that a pair of ends is one number.
  const standIn = (position: number): number =>
    groupOf[position] === -1 ? position : nodes.length + (groupOf[position] as number);
  const keyOf = (end: number): string => nodes[end]?.key ?? groupKey(end - nodes.length);
  for (let position = 0; position < edges.length; position++) {
    const edge = edges[position] as GraphEdge;
    const start = standIn(index.from[position] as number);
    const end = standIn(index.to[position] as number);
    const pair = start * 2 * nodes.length + end;
    if (start < nodes.length && end < nodes.length) {
      if (pinned.has(edge.key)) urgent.unshift(edge);
      else (edge.mark === "none" ? plain : urgent).push(edge);
    } else if (start !== end && !toGroups.has(pair)) {
      const [from, to] = [keyOf(start), keyOf(end)];
      toGroups.set(pair, { key: `${from}->${to}`, from, to, mark: "none", ghost: false, tags: [] });
    }
  }
  return urgent.concat([...toGroups.values()], plain).slice(0, MOST_ELEMENTS);
}
