import { ChevronDown, ChevronUp, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { formatNumber } from "../../base/text.ts";
import type { FoldedGraph } from "../../graph/fold.ts";
import { Checkbox, IconButton } from "../ui/index.ts";
import { Legend } from "./Legend.tsx";

const ZOOM_STEP = 1.25;

interface Props {
  graph: FoldedGraph;
  lit: readonly string[];
  onPick: (key: string) => void;
  implied: { count: number; isShown: boolean; onChange: (isShown: boolean) => void };
  onZoom: (factor: number) => void;
  onFit: () => void;
}

export function Footer({ graph, lit, onPick, implied, onZoom, onFit }: Props): ReactNode {
  return (
    <div className="graph-foot row">
      <span className="graph-count clipped grow">
        {graph.note}
        {graph.laneNote && ", under the organization that each names"}
      </span>
      {implied.count > 0 && (
        <Checkbox checked={implied.isShown} onChange={implied.onChange}>
          Implied links
        </Checkbox>
      )}
      <FailureSteps graph={graph} lit={lit} onPick={onPick} />
      <Legend graph={graph} />
      <span className="row graph-zoom">
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => onZoom(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => onZoom(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit the whole graph" onClick={onFit} />
      </span>
    </div>
  );
}

function FailureSteps({
  graph: { failures },
  lit,
  onPick,
}: Pick<Props, "graph" | "lit" | "onPick">): ReactNode {
  if (failures.length === 0) return null;
  const at = failures.findIndex((key) => lit.includes(key));
  const total = formatNumber(failures.length);
  const step = (to: number): void => onPick(failures.at(to % failures.length) as string);
  return (
    <span className="row graph-zoom">
      <IconButton icon={ChevronUp} label="Previous failure" onClick={() => step(Math.max(at, 0) - 1)} />
      {at < 0 ? `${total} to look at` : `${formatNumber(at + 1)} of ${total}`}
      <IconButton icon={ChevronDown} label="Next failure" onClick={() => step(at + 1)} />
    </span>
  );
}
