// The graph as a still picture, for reports and for the PNG.

import { truncate, visible } from "../base/text.ts";
import { ARROWHEAD, arrowheadAt, type Curve, curveBetween, middleOf } from "../graph/curve.ts";
import { CAPTION_ROOM, captionOf, type Mark } from "../graph/graph.ts";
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
    points: curveBetween(byKey.get(edge.from) as Point, byKey.get(edge.to) as Point, edge.bend, {
      width: NODE_WIDTH,
      height: NODE_HEIGHT,
    }),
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

function edgeSvg({ mark, ghost }: PlacedEdge, curve: Curve): Markup {
  const [start, control, end] = curve;
  const [ink] = INKS[mark];
  const middle = middleOf(curve);
  return html`<path d="M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}" fill="none" stroke="${ink}" stroke-width="${mark === "none" ? 1.3 : 2.2}" stroke-dasharray="${ghost ? "6 4" : "none"}"/><path d="${ARROWHEAD}" fill="${ink}" transform="${arrowheadAt(control, end)}"/>${
    mark === "failure" &&
    html`<text x="${Math.round(middle.x) - 3}" y="${Math.round(middle.y) - 6}" font-size="12" font-weight="700" fill="${ink}">✕</text>`
  }`;
}

function nodeSvg(node: PlacedNode): Markup {
  const { x, y, mark, ghost } = node;
  const [ink, fill] = INKS[mark];
  const caption = captionOf(node, CAPTION_ROOM);
  const top = y - (caption ? 12 : 4);
  const fitted = (text: string, length: number): string => truncate(visible(text), length);
  return html`<rect x="${x - NODE_WIDTH / 2}" y="${y - NODE_HEIGHT / 2}" width="${NODE_WIDTH}" height="${NODE_HEIGHT}" rx="${mark === "failure" ? 0 : 8}" fill="${fill}" stroke="${ink}" stroke-width="${mark === "none" ? 1 : 2}" stroke-dasharray="${ghost ? "6 4" : "none"}"/><text x="${x}" y="${top}" font-size="13" font-weight="600" fill="#1a2230">${fitted(node.title, 20)}</text><text x="${x}" y="${top + 16}" font-size="11" fill="#4b5567">${fitted(node.detail, 24)}</text><text x="${x}" y="${top + 32}" font-size="11" font-weight="600" fill="${ink}">${fitted(caption, 24)}</text>`;
}
