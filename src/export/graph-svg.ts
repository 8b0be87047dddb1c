// The graph as a still picture, for reports and for the PNG.
import { truncate, visible } from "../base/text.ts";
import { captionOf, type Mark } from "../graph/graph.ts";
import {
  type Drawing,
  NODE_HEIGHT,
  NODE_WIDTH,
  type PlacedEdge,
  type PlacedNode,
  type Point,
} from "../graph/layout.ts";
import { html, type Markup } from "./html.ts";

const MARGIN = 14;
const CAPTION_HEIGHT = 26;

/** Line and fill. Paper is always light. */
const INKS: Record<Mark, [string, string]> = {
  none: ["#667085", "#ffffff"],
  notice: ["#8a5a00", "#fff8e6"],
  failure: ["#b42318", "#fef1f0"],
  added: ["#13683b", "#ebf8f0"],
  removed: ["#b42318", "#fef1f0"],
  altered: ["#8a5a00", "#fff8e6"],
};

export interface Picture {
  svg: Markup;
  width: number;
  height: number;
}

export function graphSvg({ nodes, edges }: Drawing, description: string, caption?: string): Picture {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const curves = edges.map((edge) => ({
    edge,
    points: curveOf(edge, byKey.get(edge.from) as Point, byKey.get(edge.to) as Point),
  }));
  const corners = nodes.flatMap(({ x, y }) =>
    [-1, 1].map((side) => ({ x: x + (side * NODE_WIDTH) / 2, y: y + (side * NODE_HEIGHT) / 2 })),
  );
  const extent = [{ x: 0, y: 0 }, ...corners, ...curves.map(({ points }) => middleOf(points))];
  const left = Math.min(...extent.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...extent.map(({ y }) => y)) - MARGIN - (caption ? CAPTION_HEIGHT : 0);
  const width = Math.ceil(Math.max(Math.max(...extent.map(({ x }) => x)) + MARGIN - left, caption ? 700 : 0));
  const height = Math.ceil(Math.max(...extent.map(({ y }) => y)) + MARGIN - top);
  const svg = html`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${description}" width="${width}" height="${height}" viewBox="${left} ${top} ${width} ${height}" font-family="system-ui, sans-serif" text-anchor="middle"><rect x="${left}" y="${top}" width="${width}" height="${height}" fill="#fff"/>${
    caption !== undefined &&
    html`<text x="${left + MARGIN}" y="${top + 22}" text-anchor="start" font-size="13" font-weight="600">${caption}</text>`
  }${curves.map(({ edge, points }) => edgeSvg(edge, points))}${nodes.map(nodeSvg)}</svg>`;
  return { svg, width, height };
}

type Curve = [start: Point, control: Point, end: Point];

function curveOf({ bend }: PlacedEdge, from: Point, to: Point): Curve {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) {
    const y = from.y - NODE_HEIGHT / 2;
    return [
      { x: from.x - 20, y },
      { x: from.x, y: y - 44 },
      { x: from.x + 20, y },
    ];
  }
  const control = {
    x: (from.x + to.x) / 2 - (bend * (to.y - from.y)) / length,
    y: (from.y + to.y) / 2 + (bend * (to.x - from.x)) / length,
  };
  return [onBorder(from, control), control, onBorder(to, control)];
}

function onBorder(centre: Point, towards: Point): Point {
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y];
  const scale = Math.min(NODE_WIDTH / 2 / Math.abs(dx), NODE_HEIGHT / 2 / Math.abs(dy));
  return { x: Math.round(centre.x + dx * scale), y: Math.round(centre.y + dy * scale) };
}

function middleOf([start, control, end]: Curve): Point {
  return { x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 };
}

function edgeSvg({ mark, ghost }: PlacedEdge, curve: Curve): Markup {
  const [start, control, end] = curve;
  const [ink] = INKS[mark];
  const middle = middleOf(curve);
  const angle = Math.round((Math.atan2(end.y - control.y, end.x - control.x) * 180) / Math.PI);
  return html`<path d="M${start.x} ${start.y}Q${Math.round(control.x)} ${Math.round(control.y)} ${end.x} ${end.y}" fill="none" stroke="${ink}" stroke-width="${mark === "none" ? 1.3 : 2.2}" stroke-dasharray="${ghost ? "6 4" : "none"}"/><path d="M0 0L-9 -4.5V4.5z" fill="${ink}" transform="translate(${end.x} ${end.y}) rotate(${angle})"/>${
    mark === "failure" &&
    html`<text x="${Math.round(middle.x) - 3}" y="${Math.round(middle.y) - 6}" font-size="12" font-weight="700" fill="${ink}">✕</text>`
  }`;
}

function nodeSvg(node: PlacedNode): Markup {
  const { x, y, mark, ghost } = node;
  const [ink, fill] = INKS[mark];
  const caption = captionOf(node);
  const top = y - (caption ? 12 : 4);
  const fitted = (text: string, length: number): string => truncate(visible(text), length);
  return html`<rect x="${x - NODE_WIDTH / 2}" y="${y - NODE_HEIGHT / 2}" width="${NODE_WIDTH}" height="${NODE_HEIGHT}" rx="${mark === "failure" ? 0 : 8}" fill="${fill}" stroke="${ink}" stroke-width="${mark === "none" ? 1 : 2}" stroke-dasharray="${ghost ? "6 4" : "none"}"/><text x="${x}" y="${top}" font-size="13" font-weight="600" fill="#1a2230">${fitted(node.title, 20)}</text><text x="${x}" y="${top + 16}" font-size="11" fill="#4b5567">${fitted(node.detail, 24)}</text><text x="${x}" y="${top + 32}" font-size="11" font-weight="600" fill="${ink}">${fitted(caption, 24)}</text>`;
}
