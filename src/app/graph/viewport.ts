// What part of a drawing is in view. The stage's own scroll position is the only record of that.
import type { Point, Rectangle } from "../../graph/edge-captions.ts";
import { isLoud } from "../../graph/graph.ts";
import type { Size } from "../../graph/label.ts";
import { type Drawing, HEADING_HEIGHT, LARGEST_SCALE, SMALLEST_SCALE } from "../../graph/layout.ts";

export function zoomToFit(drawing: Size, room: Size): number {
  return Math.min(LARGEST_SCALE, room.width / drawing.width, room.height / drawing.height);
}

/** The whole drawing if it stays legible, and otherwise a legible part of it. */
export function openingZoom(drawing: Size, room: Size): number {
  const whole = zoomToFit(drawing, room);
  return whole >= SMALLEST_SCALE ? whole : Math.max(SMALLEST_SCALE, Math.min(1, room.width / drawing.width));
}

/** Where the drawing's top left corner lies in the stage. A drawing narrower than the stage is in its middle. */
export function originIn(stage: HTMLElement, drawing: Size, zoom: number): Point {
  return {
    x: Math.max(0, (stage.clientWidth - drawing.width * zoom) / 2) - stage.scrollLeft,
    y: -stage.scrollTop,
  };
}

/** The place of the first box that is among `keys`, or else of the end of the first such edge. */
export function placeOf({ nodes, edges }: Drawing, keys: ReadonlySet<string>): Rectangle | undefined {
  const edge = edges.find(({ key }) => keys.has(key));
  return nodes.find(({ key }) => keys.has(key)) ?? nodes.find(({ key }) => key === edge?.to);
}

export function firstFailure({ nodes, edges }: Drawing): Rectangle | undefined {
  return nodes.find(isLoud) ?? nodes.find(({ key }) => key === edges.find(isLoud)?.to);
}

/** Scrolls only if the place is wholly out of view, so that nothing that can be pointed at ever moves. */
export function reveal(stage: HTMLElement, { x, y, width, height }: Rectangle, zoom: number): void {
  const isOut = (centre: number, size: number, from: number, to: number): boolean =>
    (centre + size / 2) * zoom <= from || (centre - size / 2) * zoom >= to;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = stage;
  if (
    isOut(x, width, scrollLeft, scrollLeft + clientWidth) ||
    isOut(y, height, scrollTop && scrollTop + HEADING_HEIGHT * zoom, scrollTop + clientHeight)
  )
    centreOn(stage, { x, y }, zoom);
}

export function centreOn(stage: HTMLElement, { x, y }: Point, zoom: number): void {
  stage.scrollTo(x * zoom - stage.clientWidth / 2, y * zoom - stage.clientHeight / 2);
}

export function centreOf(stage: HTMLElement, zoom: number): Point {
  return {
    x: (stage.scrollLeft + stage.clientWidth / 2) / zoom,
    y: (stage.scrollTop + stage.clientHeight / 2) / zoom,
  };
}
