import {
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Size } from "../../graph/label.ts";
import { type Drawing, HEADING_HEIGHT, STATE_HEIGHT } from "../../graph/layout.ts";
import { useListener } from "../ui/index.ts";
import { Canvas } from "./canvas.ts";
import type { Lighting } from "./lighting.ts";
import { originIn } from "./viewport.ts";

interface Props {
  /** The element that scrolls. */
  stage: RefObject<HTMLDivElement | null>;
  room: Size;
  drawing: Drawing;
  zoom: number;
  lighting: Lighting;
  /** A tap on an edge, or on nothing. */
  onTap: (key: string | undefined) => void;
  /** Drawn over the canvas, in the drawing's own coordinates. */
  children: ReactNode;
}

/** The canvas is only as large as the view, and stays in place. It and the labels follow the scroll position together. */
export function Stage({ stage, room, drawing, zoom, lighting, onTap, children }: Props): ReactNode {
  const view = useRef<HTMLDivElement>(null);
  const container = useRef<HTMLDivElement>(null);
  const [canvas, setCanvas] = useState<Canvas>();
  const tap = useEffectEvent(onTap);
  const newCanvas = useEffectEvent(
    () => new Canvas(container.current as HTMLElement, zoom, (key) => tap(key)),
  );
  useEffect(() => {
    const created = newCanvas();
    setCanvas(created);
    return (): void => created.destroy();
  }, []);
  useLayoutEffect(() => canvas?.draw(drawing), [canvas, drawing]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new drawing has to be lit again
  useLayoutEffect(() => canvas?.light(lighting), [canvas, drawing, lighting]);
  const follow = (): void => {
    const origin = originIn(stage.current as HTMLElement, drawing, zoom);
    view.current?.style.setProperty("--x", `${origin.x}px`);
    view.current?.style.setProperty("--y", `${origin.y}px`);
    view.current?.style.setProperty("--zoom", `${zoom}`);
    canvas?.show(zoom, origin);
  };
  useLayoutEffect(follow, [stage, canvas, drawing, zoom]);
  useListener(stage, "scroll", follow);
  const extent = { width: Math.floor(drawing.width * zoom), height: Math.floor(drawing.height * zoom) };
  return (
    <div className="graph-extent" style={extent}>
      <div
        ref={view}
        className="graph-view"
        style={room}
        onPointerMove={({ buttons, movementX, movementY }) =>
          buttons === 1 && stage.current?.scrollBy(-movementX, -movementY)
        }
      >
        <div className="graph-lanes">
          {drawing.lanes.map(({ title, left, width }) => (
            <div key={`${left} ${title}`} style={{ left, width }} />
          ))}
        </div>
        <div ref={container} className="graph-canvas" />
        <div className="graph-labels">{children}</div>
        <div className="graph-lanes headings">
          {drawing.lanes.map(({ title, state, left, width }) => (
            <div
              key={`${left} ${title}`}
              className={state && "stated"}
              style={{ left, width, height: HEADING_HEIGHT + (state ? STATE_HEIGHT : 0) }}
            >
              <bdi dir="ltr">{title}</bdi>
              {state && <span className={`lane-state toned ${state.tone}`}>{state.words}</span>}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
