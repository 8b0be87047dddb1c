// A graph by numbers, so that walking 100,000 nodes takes milliseconds. A node's number is its position.
import { memoize } from "../base/collections.ts";
import type { Graph } from "./graph.ts";

export interface Adjacency {
  positions: ReadonlyMap<string, number>;
  /** The ends of each edge. */
  from: readonly number[];
  to: readonly number[];
  successors: readonly (readonly number[])[];
  predecessors: readonly (readonly number[])[];
}

export const adjacencyOf: (graph: Pick<Graph, "nodes" | "edges">) => Adjacency = memoize(
  ({ nodes, edges }) => {
    const positions = new Map<string, number>();
    for (const [position, { key }] of nodes.entries()) positions.set(key, position);
    const from = edges.map((edge) => positions.get(edge.from) as number);
    const to = edges.map((edge) => positions.get(edge.to) as number);
    const successors: number[][] = nodes.map(() => []);
    const predecessors: number[][] = nodes.map(() => []);
    for (const [edge, start] of from.entries()) {
      const end = to[edge] as number;
      successors[start]?.push(end);
      predecessors[end]?.push(start);
    }
    return { positions, from, to, successors, predecessors };
  },
);

export function neighboursOf({ successors, predecessors }: Adjacency, node: number): number[] {
  return [...(predecessors[node] ?? []), ...(successors[node] ?? [])];
}

/** Flags every node that one step or more leads to. */
export function reachedFrom(starts: readonly number[], successors: Adjacency["successors"]): Uint8Array {
  const reached = new Uint8Array(successors.length);
  const waiting = [...starts];
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    for (const next of successors[node] ?? []) {
      if (!reached[next]) waiting.push(next);
      reached[next] = 1;
    }
  }
  return reached;
}

/**
 * Every node after its predecessors, as far as cycles allow. This is depth-first finishing order, reversed.
 * The stack is explicit, because evidence may be one long chain.
 */
export function topologicalOrder({ successors }: Adjacency): number[] {
  const finished: number[] = [];
  const visited = new Uint8Array(successors.length);
  const stack: { node: number; next: number }[] = [];
  const visit = (node: number): void => {
    if (!visited[node]) stack.push({ node, next: 0 });
    visited[node] = 1;
  };
  for (const start of successors.keys()) {
    visit(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = successors[top.node]?.[top.next++];
      if (next !== undefined) visit(next);
      else {
        finished.push(top.node);
        stack.pop();
      }
    }
  }
  return finished.reverse();
}
