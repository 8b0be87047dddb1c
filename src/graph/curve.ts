// The geometry of an arrow between two boxes of the state machine.

import type { Point } from "./edge-captions.ts";
import type { Size } from "./label.ts";

type Curve = [start: Point, control: Point, end: Point];

export const ARROWHEAD = "M0 0L-9 -4.5V4.5z";

export function curveBetween(from: Point, to: Point, bend: number, box: Size): Curve {
  const length = Math.hypot(to.x - from.x, to.y - from.y);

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
