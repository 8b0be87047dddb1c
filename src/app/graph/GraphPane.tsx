import { type ReactNode, useEffect, useState } from "react";
import { ChecksPane } from "../checks/ChecksPane.tsx";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { PaneBoundary } from "../ui/index.ts";
import { GraphView } from "./GraphView.tsx";

const MOST_PINNED = 120;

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
  const { key, keys } = useStore((state) => state.selection);
  const [pinned, setPinned] = useState<string[]>([]);
  const drawing = useQuery("drawing", id, pinned);
  const hidden =
    key !== undefined &&
    drawing?.note &&
    !pinned.includes(key) &&
    ![...drawing.nodes, ...drawing.edges].some((element) => element.key === key);
  useEffect(() => {
    if (hidden) setPinned((earlier) => [...earlier, key].slice(-MOST_PINNED));
  }, [hidden, key]);
  if (!drawing) return <div className="graph column" />;
  const pick = (picked: string | undefined): void => {
    const unfolds = drawing.nodes.find((node) => node.key === picked)?.unfolds;
    if (unfolds) setPinned([...pinned, ...unfolds].slice(-MOST_PINNED));
    selectElement(unfolds ? unfolds[0] : picked);
  };
  return <GraphView drawing={drawing} lit={keys} onPick={pick} testId={testId} />;
}
