import type { ReactNode } from "react";
import { useQuery } from "../engine/use-query.ts";
import { GraphView } from "./GraphView.tsx";
import { usePins, useSelectable } from "./use-pins.ts";

/** A result's graph, which unfolds to show whatever is selected or asked for. */
export function GraphPane({ id }: { id: string }): ReactNode {
  const graph = useQuery("graph", id, usePins(id));
  const selectable = useSelectable(id, graph);
  if (!graph) return <div className="graph column" />;
  return <GraphView key={id} graph={graph} {...selectable} />;
}
