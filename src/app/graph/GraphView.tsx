import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { CAPTION_ROOM, captionOf } from "../../graph/graph.ts";
import { type Drawing, NODE_HEIGHT, NODE_WIDTH } from "../../graph/layout.ts";
import { Button, IconButton, Text } from "../ui/index.ts";
import { Canvas } from "./canvas.ts";
import { Legend } from "./Legend.tsx";

interface Props {
  drawing: Drawing;
  lit: readonly string[];
  onPick: (key: string | undefined) => void;
  testId?: string;
  legend?: boolean;
}

export function GraphView({ drawing, lit, onPick, testId = "graph", legend = true }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [canvas, setCanvas] = useState<Canvas>();
  const onTap = useEffectEvent(onPick);
  useEffect(() => {
    const created = new Canvas(container.current as HTMLElement, labels.current as HTMLElement, (key) =>
      onTap(key),
    );
    setCanvas(created);
    return (): void => created.destroy();
  }, []);
  useEffect(() => canvas?.draw(drawing), [canvas, drawing]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new drawing has to be lit again
  useEffect(() => canvas?.light(lit), [canvas, drawing, lit]);
  return (
    <div className="graph column">
      <div className="graph-stage" data-testid={testId}>
        <div ref={container} className="graph-canvas" />
        <div ref={labels} className="graph-labels">
          {drawing.nodes.map((node) => (
            <Button
              key={node.key}
              className={`graph-label ${node.mark}`}
              style={{
                left: node.x - NODE_WIDTH / 2,
                top: node.y - NODE_HEIGHT / 2,
                width: NODE_WIDTH,
                height: NODE_HEIGHT,
              }}
              aria-pressed={lit.includes(node.key)}
              onClick={() => onPick(node.key)}
              onFocus={() => canvas?.reveal([node.key])}
            >
              <Text as="strong">{node.title}</Text>
              <Text as="span" className="muted">
                {node.unfolds ? "select to unfold" : node.detail}
              </Text>
              {node.tags.length > 0 && (
                <Text as="span" className="caption">
                  {captionOf(node, CAPTION_ROOM)}
                </Text>
              )}
            </Button>
          ))}
        </div>
      </div>
      <div className="graph-foot row spread">
        {legend ? <Legend drawing={drawing} /> : <span />}
        <span className="row no-print">
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => canvas?.zoomBy(1.3)} />
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => canvas?.zoomBy(1 / 1.3)} />
          <IconButton icon={Maximize} label="Fit the whole graph" onClick={() => canvas?.fit()} />
        </span>
      </div>
      {drawing.note && <p className="graph-note">{drawing.note}</p>}
    </div>
  );
}
