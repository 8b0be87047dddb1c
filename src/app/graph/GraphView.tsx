import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Point } from "../../graph/edge-captions.ts";
import type { Box, FoldedGraph } from "../../graph/fold.ts";
import type { Size } from "../../graph/label.ts";
import { layOut, type PlacedBox } from "../../graph/layout.ts";
import { useListener } from "../ui/index.ts";
import { Footer } from "./Footer.tsx";
import { Labels } from "./Labels.tsx";
import { lightingOf } from "./lighting.ts";
import { measureIn } from "./measure.ts";
import { Stage } from "./Stage.tsx";
import { centreOf, centreOn, firstFailure, openingZoom, placeOf, reveal, zoomToFit } from "./viewport.ts";

const SMALLEST_ZOOM = 0.05;
const LARGEST_ZOOM = 2.5;
const WHEEL_STEP = 1.1;

interface Props {
  graph: FoldedGraph;
  /** The keys of what is selected. */
  lit: readonly string[];
  onPick: (key: string | undefined) => void;
  /** Without these, a stack selects its first node. */
  onOpen?: (box: Box) => void;
  onClose?: (box: Box) => void;
  testId?: string;
}

export function GraphView({ graph, lit, onPick, onOpen, onClose, testId = "graph" }: Props): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const room = useRoom(stage);
  const [showsImplied, setShowsImplied] = useState(false);
  const [chosenZoom, setChosenZoom] = useState<number>();
  const lighting = useMemo(() => lightingOf(graph, lit), [graph, lit]);
  const drawing = useMemo(
    () =>
      room &&
      layOut(graph, {
        ...room,
        measure: measureIn(stage.current as HTMLElement),
        mayWrap: true,
        showsImplied: ({ key }) => showsImplied || graph.pinned.includes(key),
      }),
    [graph, room, showsImplied],
  );
  const zoom = chosenZoom ?? (drawing && room ? openingZoom(drawing, room) : 1);

  /** What must stay in the middle of the view after the next change of zoom or drawing. */
  const wanted = useRef<Point | ReadonlySet<string> | "failure">("failure");
  // biome-ignore lint/correctness/useExhaustiveDependencies: the selection is read only when the drawing first appears
  useLayoutEffect(() => {
    const [scroller, kept] = [stage.current, wanted.current];
    if (!scroller || !drawing || !kept) return;
    const opening = (): Point | undefined => placeOf(drawing, lighting.selected) ?? firstFailure(drawing);
    const place = kept === "failure" ? opening() : "x" in kept ? kept : placeOf(drawing, kept);
    if (place) centreOn(scroller, place, zoom);
    wanted.current = new Set();
  }, [drawing, zoom]);
  /** A stack's button goes when it opens or closes. The focus then passes to the box that holds this key. */
  const heir = useRef<string>(undefined);
  useLayoutEffect(() => {
    const key = heir.current;
    heir.current = undefined;
    if (key === undefined || document.activeElement !== document.body) return;
    const box = drawing?.nodes.find((one) => one.key === key || one.opens?.includes(key));
    const labels = stage.current?.querySelectorAll<HTMLElement>(".graph-label") ?? [];
    ([...labels].find(({ dataset }) => dataset.key === box?.key) ?? labels[0])?.focus({
      preventScroll: true,
    });
  }, [drawing]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs when the selection changes, and only then
  useEffect(() => {
    const place = drawing && placeOf(drawing, lighting.selected);
    if (place && stage.current) reveal(stage.current, place, zoom);
  }, [lighting]);

  const zoomTo = (next: number): void => {
    wanted.current = centreOf(stage.current as HTMLElement, zoom);
    setChosenZoom(Math.min(LARGEST_ZOOM, Math.max(SMALLEST_ZOOM, next)));
  };
  // The wheel scrolls. With Ctrl, as a pinch on a touchpad sends it, it zooms the graph and not the page.
  useListener(stage, "wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(event.deltaY < 0 ? zoom * WHEEL_STEP : zoom / WHEEL_STEP);
  });
  const pick = (box: PlacedBox): void => {
    if (!box.opens || !onOpen) onPick(box.opens?.[0] ?? box.key);
    else {
      wanted.current = new Set(box.opens);
      heir.current = box.opens[0];
      onOpen(box);
    }
  };
  const close = (box: PlacedBox): void => {
    heir.current = box.closes?.[0];
    onClose?.(box);
  };
  return (
    <div className="graph column">
      <div ref={stage} className="graph-stage" data-testid={testId}>
        {drawing && room && (
          <Stage stage={stage} room={room} drawing={drawing} zoom={zoom} lighting={lighting} onTap={onPick}>
            <Labels
              drawing={drawing}
              selected={lighting.selected}
              onPick={pick}
              onClose={close}
              onFocus={(box) => reveal(stage.current as HTMLElement, { ...box, width: 0, height: 0 }, zoom)}
            />
          </Stage>
        )}
      </div>
      <Footer
        graph={graph}
        lit={lit}
        onPick={onPick}
        implied={{ count: drawing?.impliedCount ?? 0, isShown: showsImplied, onChange: setShowsImplied }}
        onZoom={(factor) => zoomTo(zoom * factor)}
        onFit={() => drawing && room && zoomTo(zoomToFit(drawing, room))}
      />
    </div>
  );
}

/** The room inside the stage. Its scrollbars are left out of account, or they would come and go with the layout. */
function useRoom(stage: RefObject<HTMLElement | null>): Size | undefined {
  const [room, setRoom] = useState<Size>();
  useLayoutEffect(() => {
    const element = stage.current as HTMLElement;
    const measure = (): void => {
      const [width, height] = [element.clientWidth, element.offsetHeight];
      if (width > 0 && height > 0)
        setRoom((known) => (known?.width === width && known.height === height ? known : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return (): void => observer.disconnect();
  }, [stage]);
  return room;
}
