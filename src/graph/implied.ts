import { adjacencyOf, reachedFrom, topologicalOrder } from "./adjacency.ts";
import type { Graph, GraphEdge } from "./graph.ts";

/** The sound edges whose two ends a longer way of sound edges joins too. Hiding all of them loses no connection. */
export function impliedEdges({ nodes, edges }: Pick<Graph, "nodes" | "edges">): Set<GraphEdge> {
  const whole = adjacencyOf({ nodes, edges });
  const rankOf = new Map(topologicalOrder(whole).map((node, rank) => [nodes[node]?.key, rank]));
  // On a cycle, every edge would imply the others.
  const runsForward = ({ from, to }: GraphEdge): boolean => Number(rankOf.get(from)) < Number(rankOf.get(to));
  const sound = edges.filter((edge) => edge.mark === "none" && !edge.ghost && runsForward(edge));
  const { from, to, successors } = adjacencyOf({ nodes, edges: sound });
  const twoStepsOn = successors.map((next) => reachedFrom(next, successors));
  return new Set(sound.filter((_, edge) => twoStepsOn[from[edge] as number]?.[to[edge] as number]));
}
