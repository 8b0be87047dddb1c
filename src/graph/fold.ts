// Turns a graph of any size into boxes that are few enough to draw.
import { addTo, memoize } from "../base/collections.ts";
import { count, formatNumber } from "../base/text.ts";
import { adjacencyOf, neighboursOf, reachedFrom } from "./adjacency.ts";
import { type Graph, type GraphEdge, type GraphNode, isLoud, keysOf } from "./graph.ts";
import { groupsOf } from "./group.ts";
import { canStack, likenessOf, stacksOf } from "./stack.ts";

const MOST_BOXES = 100;
const MOST_EDGES = 300;
/** A box of more nodes than this gives up only a few of them at a time. */
const OPENED_WHOLE = 16;
const OPENED_AT_A_TIME = 6;
const FAILURES_LISTED = 1000;

export interface Box extends GraphNode {
  /** How many nodes it holds. */
  size: number;
  /** For a box of several nodes: the keys to pin in order to open it. */
  opens?: string[];
  /** For a node taken from a stack: the keys to unpin in order to close that stack. */
  closes?: string[];
  /** The keys of the boxes that rest on it, by the links of the evidence and not by those of the picture. */
  leadsTo: string[];
}

export interface FoldedGraph {
  nodes: Box[];
  edges: GraphEdge[];
  /** Says how many nodes are in how many boxes, and what was left out. */
  note: string;
  laneNote: string | undefined;
  isUnchecked: boolean | undefined;
  /** The keys of what is loud, drawn or not. A link that ends in a loud node is not listed besides. */
  failures: string[];
  pinned: readonly string[];
}

export interface FoldOptions {
  /** The keys of nodes and edges that the reader asked to see. */
  pinned?: readonly string[];
  mostBoxes?: number;
}

export function fold(graph: Graph, { pinned = [], mostBoxes = MOST_BOXES }: FoldOptions = {}): FoldedGraph {
  const { positions } = adjacencyOf(graph);
  const pinnedEdges = new Set(pinned.filter((key) => !positions.has(key)));
  const pinsOf = pinsByNode(graph, pinned, pinnedEdges);
  const stacks = stacksOf(graph, new Set(pinsOf.keys()));
  const isGrouped = stacks.length > mostBoxes;
  const boxes = isGrouped ? grouped(graph, stacks, pinsOf) : stacks;
  const { boxOf, ...merged } = merge(graph, boxes, pinnedEdges);
  const leadsTo = lineage(graph, boxes);
  const nodes = merged.nodes.map((node, index): Box => {
    const members = boxes[index] as number[];
    const detail = node.type === undefined ? undefined : graph.describe?.(nodesAt(graph, members));
    return {
      ...node,
      detail: detail ?? node.detail,
      size: members.length,
      opens: members.length > 1 ? openedFirst(graph, members, boxOf, pinsOf) : undefined,
      closes: members.length > 1 ? undefined : pinsOfItsLike(graph, members[0] as number, pinsOf),
      leadsTo: (leadsTo[index] as number[]).map((box) => (merged.nodes[box] as GraphNode).key),
    };
  });
  const edges = mostUrgent(merged.edges, pinnedEdges);
  const note = noteOn(graph, nodes, isGrouped, merged.edges.length - edges.length);
  const { laneNote, isUnchecked } = graph;
  return { nodes, edges, note, laneNote, isUnchecked, failures: failuresIn(graph), pinned };
}

type Pins = ReadonlyMap<number, readonly string[]>;

/** The nodes that must stand alone, each with the pins that say so. A pinned edge pins both its ends. */
function pinsByNode(graph: Graph, pinned: readonly string[], pinnedEdges: ReadonlySet<string>): Pins {
  const { positions } = adjacencyOf(graph);
  const edges = pinnedEdges.size > 0 ? graph.edges.filter(({ key }) => pinnedEdges.has(key)) : [];
  const pins = new Map<number, string[]>();
  const add = (nodeKey: string, pin: string): void => {
    const node = positions.get(nodeKey);
    if (node !== undefined) addTo(pins, node, pin);
  };
  for (const key of pinned) add(key, key);
  for (const { key, from, to } of edges) for (const end of [from, to]) add(end, key);
  return pins;
}

function pinsOfItsLike(graph: Graph, node: number, pins: Pins): string[] | undefined {
  if (!pins.has(node) || !canStack(graph, node)) return undefined;
  const likeness = likenessOf(graph);
  return [...pins].flatMap(([other, keys]) => (likeness[other] === likeness[node] ? keys : []));
}

function grouped(graph: Graph, stacks: number[][], pins: Pins): number[][] {
  const stacked = stacks.length === graph.nodes.length ? graph : merge(graph, stacks, new Set());
  const wanted = [...stacks.keys()].filter((stack) => pins.has(stacks[stack]?.[0] as number));
  return groupsOf(stacked, wanted).map((group) => group.flatMap((stack) => stacks[stack] as number[]));
}

function nodesAt({ nodes }: Graph, positions: readonly number[]): GraphNode[] {
  return positions.map((position) => nodes[position] as GraphNode);
}

function boxNumbers({ nodes }: Graph, boxes: readonly number[][]): Int32Array {
  const boxOf = new Int32Array(nodes.length);
  for (const [box, members] of boxes.entries()) for (const member of members) boxOf[member] = box;
  return boxOf;
}

/** One node for each box. Between two boxes, edges that look alike become one, unless both boxes are single nodes. */
function merge(
  graph: Graph,
  boxes: readonly number[][],
  pinnedEdges: ReadonlySet<string>,
): Graph & { boxOf: Int32Array } {
  const { from, to } = adjacencyOf(graph);
  const boxOf = boxNumbers(graph, boxes);
  const nodes = boxes.map((members) => nodeFor(graph, members));
  const edges: GraphEdge[] = [];
  const drawn = new Map<number, GraphEdge[]>();
  for (const [index, edge] of graph.edges.entries()) {
    const start = boxOf[from[index] as number] as number;
    const end = boxOf[to[index] as number] as number;
    if (boxes[start]?.length === 1 && boxes[end]?.length === 1) edges.push(edge);
    else if (start !== end) {
      const between = drawn.get(start * boxes.length + end) ?? [];
      if (!pinnedEdges.has(edge.key) && between.some(({ mark }) => mark === edge.mark)) continue;
      const merged = { ...edge, from: (nodes[start] as GraphNode).key, to: (nodes[end] as GraphNode).key };
      drawn.set(start * boxes.length + end, [...between, merged]);
      edges.push(merged);
    }
  }
  return { nodes, edges, boxOf };
}

function nodeFor(graph: Graph, members: readonly number[]): GraphNode {
  const first = graph.nodes[members[0] as number] as GraphNode;
  if (members.length === 1) return first;
  const nodes = nodesAt(graph, members);
  const likeness = likenessOf(graph);
  const key = `#box:${first.key}`;
  const size = formatNumber(members.length);
  const isStack = members.every(
    (at) => canStack(graph, at) && likeness[at] === likeness[members[0] as number],
  );
  if (isStack) {
    const landmark = nodes.some((node) => node.landmark);
    return { ...first, key, aliases: undefined, title: `${first.title} ×${size}`, detail: "", landmark };
  }
  const loud = nodes.filter(isLoud);
  return {
    key,
    title: `${size} more`,
    detail: "",
    laneState: nodes.every(({ laneState }) => laneState === first.laneState) ? first.laneState : undefined,
    lane: first.lane === undefined || nodes.every(({ lane }) => lane === first.lane) ? first.lane : "Several",
    isMinor: true,
    ghost: false,
    mark: loud[0]?.mark ?? "none",
    tags: loud.length > 0 ? [`${formatNumber(loud.length)} marked`] : [],
  };
}

/** Of many, those nearest to what the reader is looking at: a marked node, or one that they opened. */
function openedFirst(graph: Graph, members: readonly number[], boxOf: Int32Array, pins: Pins): string[] {
  if (members.length <= OPENED_WHOLE) return nodesAt(graph, members).map(({ key }) => key);
  const adjacency = adjacencyOf(graph);
  const box = boxOf[members[0] as number];
  const nearest = new Set<number>();
  const addNeighbours = (node: number): void => {
    for (const next of neighboursOf(adjacency, node))
      if (nearest.size < OPENED_AT_A_TIME && boxOf[next] === box) nearest.add(next);
  };
  for (const centre of [...pins.keys(), ...loudNodesOf(graph)]) addNeighbours(centre);
  for (const member of nearest) addNeighbours(member);
  for (const member of members.slice(0, OPENED_AT_A_TIME))
    if (nearest.size < OPENED_AT_A_TIME) nearest.add(member);
  return nodesAt(graph, [...nearest]).map(({ key }) => key);
}

const loudNodesOf: (graph: Graph) => number[] = memoize(({ nodes }) =>
  [...nodes.keys()].filter((node) => isLoud(nodes[node] as GraphNode)).slice(0, FAILURES_LISTED),
);

const failuresIn: (graph: Graph) => string[] = memoize((graph) => {
  const nodes = nodesAt(graph, loudNodesOf(graph));
  const keys = new Set(nodes.flatMap(keysOf));
  const edges = graph.edges.filter((edge) => isLoud(edge) && !keys.has(edge.from) && !keys.has(edge.to));
  return [...nodes, ...edges].slice(0, FAILURES_LISTED).map(({ key }) => key);
});

/** A ghost edge is a link that the evidence lacks, so nothing rests on it. */
const recordedPart: (graph: Graph) => Graph = memoize((graph) =>
  graph.edges.some(({ ghost }) => ghost)
    ? { ...graph, edges: graph.edges.filter(({ ghost }) => !ghost) }
    : graph,
);

/** For each box, the boxes with a member that rests on one of its own. */
function lineage(graph: Graph, boxes: readonly number[][]): number[][] {
  const { successors } = adjacencyOf(recordedPart(graph));
  return boxes.map((members, box) => {
    const reached = reachedFrom(members, successors);
    return [...boxes.keys()].filter((other) => other !== box && boxes[other]?.some((node) => reached[node]));
  });
}

function mostUrgent(edges: GraphEdge[], pinned: ReadonlySet<string>): GraphEdge[] {
  if (edges.length <= MOST_EDGES) return edges;
  const rankOf = (edge: GraphEdge): number => (pinned.has(edge.key) ? 0 : isLoud(edge) ? 1 : 2);
  return edges.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_EDGES);
}

function noteOn(
  { nodes, noun = "node" }: Graph,
  boxes: Box[],
  isGrouped: boolean,
  edgesLeftOut: number,
): string {
  const isThere = ({ ghost }: GraphNode): boolean => !ghost;
  const [size, drawn] = [nodes.filter(isThere).length, boxes.filter(isThere).length];
  const inBoxes = drawn < size ? ` in ${count(drawn, "box", "boxes")}` : "";
  const shortened = isGrouped ? ", most of them folded" : "";
  const leftOut = edgesLeftOut > 0 ? `, without ${count(edgesLeftOut, "link")}` : "";
  return `${count(size, noun)}${inBoxes}${shortened}${leftOut}`;
}
