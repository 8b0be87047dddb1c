import type { ReactNode } from "react";
import { ChecksPane } from "../checks/ChecksPane.tsx";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { PaneBoundary } from "../ui/index.ts";
import { GraphView } from "./GraphView.tsx";
import { usePinning, usePins } from "./use-pins.ts";

export function GraphPane({ id, overview }: PaneProps): ReactNode {
  return (
    <div className="fill">
      <PaneBoundary>
        <ResultGraph id={id} />
      </PaneBoundary>
      <ChecksPane id={id} checks={overview.checks} />
    </div>
  );
}

/** A result's graph, which unfolds to show whatever is selected or asked for. */
export function ResultGraph({ id, testId }: { id: string; testId?: string }): ReactNode {
  const lit = useStore(({ selection }) => selection.keys);
  const graph = useQuery("graph", id, usePins(id));
  const pinning = usePinning(id, graph);
  if (!graph) return <div className="graph column" />;
  return <GraphView key={id} graph={graph} lit={lit} onPick={selectElement} {...pinning} testId={testId} />;
}
