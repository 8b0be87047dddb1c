import type { ReactNode } from "react";
import { useQuery } from "../engine/use-query.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { GraphView } from "./GraphView.tsx";
import { usePinning, usePins } from "./use-pins.ts";

/** A result's graph, which unfolds to show whatever is selected or asked for. */
export function GraphPane({ id }: { id: string }): ReactNode {
  const lit = useStore(({ selection }) => selection.keys);
  const graph = useQuery("graph", id, usePins(id));
  const pinning = usePinning(id, graph);
  if (!graph) return <div className="graph column" />;
  return <GraphView key={id} graph={graph} lit={lit} onPick={selectElement} {...pinning} />;
}
