// A layered left-to-right layout. It is ours because the usual libraries recurse, and evidence may
// be a long chain or hold cycles.
import { counter, groupBy } from "../base/collections.ts";
import type { FoldedGraph } from "./fold.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";

export const NODE_WIDTH = 148;
export const NODE_HEIGHT = 62;
const COLUMN = NODE_WIDTH + 44;
const ROW = NODE_HEIGHT + 24;

export interface Point {
  x: number;
  y: number;
}

export type PlacedNode = GraphNode & Point;

export interface PlacedEdge extends GraphEdge {
  /** How far the curve's control point lies to the right of the straight line. 0 is straight. */
  bend: number;
}

export interface Drawing {
  nodes: PlacedNode[];
  edges: PlacedEdge[];
  note?: string;
}

export function layOut(graph: FoldedGraph): Drawing {
  const columns = assignColumns(graph);
  const points = assignRows(graph, columns);
  const nodes = graph.nodes.map((node) => ({ ...node, ...(points.get(node.key) as Point) }));
  const parallel = counter<string>();
  const edges = graph.edges.map((edge) => {
    const [from, to] = [points.get(edge.from) as Point, points.get(edge.to) as Point];
    const repeats = parallel(JSON.stringify([edge.from, edge.to])) - 1;
    return { ...edge, bend: clearance(from, to, nodes) - repeats * 26 };
  });
  return { nodes, edges, note: graph.note };
}

/** Places each node one column after its furthest predecessor. Edges that close a cycle are ignored. */
function assignColumns({ nodes, edges }: Graph): Map<string, number> {
  const outgoing = groupBy(edges, (edge) => edge.from);
  const order = topologicalOrder(nodes, outgoing);
  const rank = new Map(order.map((key, position) => [key, position]));
  const successors = (key: string): string[] =>
    (outgoing.get(key) ?? []).map(({ to }) => to).filter((to) => (rank.get(to) ?? 0) > (rank.get(key) ?? 0));
  const columns = new Map(order.map((key) => [key, 0]));
  const columnOf = (key: string): number => columns.get(key) ?? 0;
  for (const key of order) {
    for (const next of successors(key)) columns.set(next, Math.max(columnOf(next), columnOf(key) + 1));
  }
  // A node without predecessors moves next to its successors, so that a missing event is drawn where the gap is.
  for (const key of order.filter((key) => columnOf(key) === 0 && successors(key).length > 0)) {
    columns.set(key, Math.min(...successors(key).map(columnOf)) - 1);
  }
  return columns;
}

/** Reversed depth-first finishing order, with an explicit stack. */
function topologicalOrder(nodes: readonly GraphNode[], outgoing: ReadonlyMap<string, GraphEdge[]>): string[] {
  const finished: string[] = [];
  const visited = new Set<string>();
  const stack: { key: string; next: number }[] = [];
  const visit = (key: string): void => {
    if (!visited.has(key)) stack.push({ key, next: 0 });
    visited.add(key);
  };
  for (const node of nodes) {
    visit(node.key);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const edge = outgoing.get(top.key)?.[top.next++];
      if (edge) visit(edge.to);
      else {
        finished.push(top.key);
        stack.pop();
      }
    }
  }
  return finished.reverse();
}

/** Within a column, nodes follow the mean height of their predecessors, which avoids most crossings. */
function assignRows({ nodes, edges }: Graph, columns: ReadonlyMap<string, number>): Map<string, Point> {
  const incoming = groupBy(edges, (edge) => edge.to);
  const points = new Map<string, Point>();
  const pull = ({ key }: GraphNode): number => {
    const heights = (incoming.get(key) ?? []).flatMap(({ from }) => points.get(from)?.y ?? []);
    return heights.reduce((sum, y) => sum + y, 0) / (heights.length || 1);
  };
  const byColumn = [...groupBy(nodes, ({ key }) => columns.get(key) ?? 0)].sort(([a], [b]) => a - b);
  for (const [column, members] of byColumn) {
    for (const [row, { key }] of members.sort((a, b) => pull(a) - pull(b)).entries()) {
      points.set(key, { x: column * COLUMN, y: (row - (members.length - 1) / 2) * ROW });
    }
  }
  return points;
}

/** An edge arcs when it runs backwards, or when a straight line would pass through another node. */
function clearance(from: Point, to: Point, nodes: readonly Point[]): number {
  const [left, right] = from.x < to.x ? [from, to] : [to, from];
  const inTheWay = ({ x, y }: Point): boolean =>
    x > left.x &&
    x < right.x &&
    Math.abs(left.y + ((right.y - left.y) * (x - left.x)) / (right.x - left.x) - y) < NODE_HEIGHT * 0.7;
  if (to.x > from.x && !nodes.some(inTheWay)) return 0;
  return -NODE_HEIGHT * Math.min(1.2 + ((right.x - left.x) / COLUMN) * 0.35, 4);
}
