// Finds each marked edge a place for its caption, where it hides no box and no other caption.

import { captionOf, type GraphEdge, type GraphElement, MARK_SIGNS } from "./graph.ts";
import { CAPTION_ROOM, drawnText, LINE_HEIGHT, type Measure } from "./label.ts";

const PADDING = 4;
const FRACTIONS = [0.5, 0.35, 0.65, 0.2, 0.8];

export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are its centre. */
export interface Rectangle extends Point {
  width: number;
  height: number;
}

export interface EdgeCaption extends Rectangle {
  text: string;
}

export function overlap(a: Rectangle, b: Rectangle): boolean {
  return Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;
}

/** The sign stands alone where the words find no room, or where a box at either end already has them. */
export function placeCaptions(
  edges: readonly (GraphEdge & { points: readonly Point[] })[],
  boxes: readonly (Rectangle & GraphElement)[],
  width: number,
  measure: Measure,
): (EdgeCaption | undefined)[] {
  const taken: Rectangle[] = [...boxes];
  const isFree = (place: Rectangle): boolean =>
    place.x >= place.width / 2 &&
    place.x <= width - place.width / 2 &&
    !taken.some((other) => overlap(place, other));
  return edges.map((edge) => {
    if (edge.mark === "none" || edge.mark === "knock-on") return undefined;
    const ends = boxes.filter(
      ({ key, mark }) => mark === edge.mark && (key === edge.from || key === edge.to),
    );
    const isSaid = edge.tags.every((tag) => ends.some(({ tags }) => tags[0] === tag));
    const caption = [isSaid ? "" : drawnText(captionOf(edge, CAPTION_ROOM)), MARK_SIGNS[edge.mark]]
      .filter((text) => text !== "")
      .flatMap((text) => {
        const size = { width: Math.ceil(measure(text, false)) + 2 * PADDING, height: LINE_HEIGHT };
        return placesAlong(edge.points, size.width).map((point) => ({ text, ...point, ...size }));
      })
      .find(isFree);
    if (caption) taken.push(caption);
    return caption;
  });
}

/** On the longest line first. A caption stands beside an upright line, which may be too short to show behind it. */
function placesAlong(points: readonly Point[], width: number): Point[] {
  const lines = points.slice(1).map((end, index) => ({ start: points[index] as Point, end }));
  const lengthOf = ({ start, end }: (typeof lines)[number]): number =>
    Math.hypot(end.x - start.x, end.y - start.y);
  const aside = width / 2 + 2 * PADDING;
  return lines
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .flatMap(({ start, end }) =>
      (start.x === end.x ? [aside, -aside] : [0]).flatMap((shift) =>
        FRACTIONS.map((part) => ({
          x: start.x + (end.x - start.x) * part + shift,
          y: start.y + (end.y - start.y) * part,
        })),
      ),
    );
}
