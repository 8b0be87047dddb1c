// Sound nodes that are alike share one box. A stack never makes a cycle that the evidence lacks, so where
// another box lies between two like nodes, they are in two stacks.
import { addTo, memoize } from "../base/collections.ts";
import { adjacencyOf } from "./adjacency.ts";
import { type Graph, type GraphNode, isLoud } from "./graph.ts";

const ALONE = -1;

/** For each node, a number that it shares with the nodes that are like it, or `ALONE`. */
export const likenessOf: (graph: Graph) => Int32Array = memoize((graph) => {
  const numbers = new Map<string, number>();
  const likeness = new Int32Array(graph.nodes.length).fill(ALONE);
  for (const [position, node] of graph.nodes.entries()) {
    if (node.type === undefined || node.ghost || isLoud(node)) continue;
    const name = `${node.mark} ${node.type.length} ${node.lane?.length} ${node.type}${node.lane}${node.tags}`;
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    likeness[position] = numbers.get(name) as number;
  }
  // A marked link says which two nodes it joins. A sum's many terms would crowd the picture, so they stay stacked.
  const { from, to } = adjacencyOf(graph);
  for (const [index, edge] of graph.edges.entries())
    if (isLoud(edge) || edge.mark === "notice")
      for (const end of [from[index], to[index]] as number[])
        if ((graph.nodes[end] as GraphNode).mark !== "compared") likeness[end] = ALONE;
  return likeness;
});

export function canStack(graph: Graph, node: number): boolean {
  return likenessOf(graph)[node] !== ALONE;
}

/**
 * The members of each box, in the order of their first members. The nodes in `apart` stand alone.
 * Boxes are formed in topological order, each from the like nodes whose predecessors all have a box.
 */
export function stacksOf(graph: Graph, apart: ReadonlySet<number>): number[][] {
  const { from, to, successors, predecessors } = adjacencyOf(graph);
  const likeness = likenessOf(graph).slice();
  for (const node of apart) likeness[node] = ALONE;
  const likenessAt = (node: number): number => likeness[node] as number;

  const waitsFor = predecessors.map(({ length }) => length);
  /** By likeness: how many edges from other nodes it still waits for. At 0, all that is left of it fits one box. */
  const waitsForOthers = new Map<number, number>();
  const addWait = (like: number, amount: number): void =>
    void waitsForOthers.set(like, (waitsForOthers.get(like) ?? 0) + amount);
  for (const [edge, end] of to.entries())
    if (likenessAt(end) !== likenessAt(from[edge] as number)) addWait(likenessAt(end), 1);

  const ready = new Map<number, number[]>();
  const whole: number[] = [];
  const isReleased = new Uint8Array(likeness.length);
  const release = (node: number): void => {
    const like = likenessAt(node);
    isReleased[node] = 1;
    addTo(ready, like, node);
    if (!waitsForOthers.get(like)) whole.push(like);
  };
  const nextLikeness = (): number => {
    if (ready.has(ALONE)) return ALONE;
    while (whole.length > 0 && !ready.has(whole.at(-1) as number)) whole.pop();
    return whole.pop() ?? (ready.keys().next().value as number);
  };

  const stacks: number[][] = [];
  const boxReadyNodes = (): void => {
    const like = nextLikeness();
    // The list grows while it is walked, as its members release more of their own likeness.
    const members = ready.get(like) as number[];
    for (const member of members) {
      for (const next of successors[member] ?? []) {
        if (likenessAt(next) !== like) addWait(likenessAt(next), -1);
        waitsFor[next] = (waitsFor[next] as number) - 1;
        if (waitsFor[next] === 0 && !isReleased[next]) release(next);
      }
    }
    ready.delete(like);
    if (like === ALONE) for (const member of members) stacks.push([member]);
    else stacks.push(members.sort((a, b) => a - b));
  };

  for (const [node, count] of waitsFor.entries()) if (count === 0) release(node);
  for (const node of likeness.keys()) {
    while (ready.size > 0) boxReadyNodes();
    // What is left lies on a cycle or after one. Releasing its first node breaks the cycle.
    if (!isReleased[node]) release(node);
  }
  while (ready.size > 0) boxReadyNodes();
  return stacks.sort((a, b) => (a[0] as number) - (b[0] as number));
}
