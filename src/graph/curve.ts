// The geometry of an arrow between two boxes, for pictures that are drawn as SVG.
import type { Point } from "./edge-captions.ts";

export type Curve = [start: Point, control: Point, end: Point];

interface Size {
  width: number;
  height: number;
}

export const ARROWHEAD = "M0 0L-9 -4.5V4.5z";

export function curveBetween(from: Point, to: Point, bend: number, box: Size): Curve {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) {
    const y = from.y - box.height / 2;
    return [
      { x: from.x - 20, y },
      { x: from.x, y: y - 44 },
      { x: from.x + 20, y },
    ];
  }
  const control = {
    x: Math.round((from.x + to.x) / 2 - (bend * (to.y - from.y)) / length),
    y: Math.round((from.y + to.y) / 2 + (bend * (to.x - from.x)) / length),
  };
  return [onBorder(from, control, box), control, onBorder(to, control, box)];
}

function onBorder(centre: Point, towards: Point, { width, height }: Size): Point {
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y];
  const scale = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
  return { x: Math.round(centre.x + dx * scale), y: Math.round(centre.y + dy * scale) };
}

/** The SVG transform that puts `ARROWHEAD` at `tip`, pointing away from `behind`. */
export function arrowheadAt(behind: Point, tip: Point): string {
  return `translate(${tip.x} ${tip.y}) rotate(${Math.round((Math.atan2(tip.y - behind.y, tip.x - behind.x) * 180) / Math.PI)})`;
}
