// The graph as a still picture, for reports and for the PNG. It is the drawing of the page, on white.
import { ARROWHEAD, arrowheadAt } from "../graph/curve.ts";
import type { Point } from "../graph/edge-captions.ts";
import type { FoldedGraph } from "../graph/fold.ts";
import { isLoud, type Mark } from "../graph/graph.ts";
import { BOX_PADDING, estimateWidth, FONT_SIZE, LINE_HEIGHT } from "../graph/label.ts";
import type { Lane } from "../graph/lanes.ts";
import { layOut, type PlacedBox, type PlacedEdge } from "../graph/layout.ts";
import { html, type Markup } from "./html.ts";

/** Shrunk to the width of an A4 page, its labels are still about 8 points. */
const ROOM = { width: 780, height: 560 };
const HEADING_HEIGHT = 30;
const [INK, MUTED, LINE, RED, AMBER] = ["#1a2230", "#4b5567", "#7d8798", "#b42318", "#835400"];

/** Line and fill. Paper is always light. */
const INKS: Record<Mark, [string, string]> = {
  none: [LINE, "#ffffff"],
  notice: [AMBER, "#fff8e6"],
  "knock-on": [MUTED, "#ffffff"],
  compared: [RED, "#ffffff"],
  failure: [RED, "#fef1f0"],
  added: ["#13683b", "#ebf8f0"],
  removed: [RED, "#fef1f0"],
  altered: [AMBER, "#fff8e6"],
};

export function graphSvg(graph: FoldedGraph, description: string, heading?: string): Markup {
  const drawing = layOut(graph, ROOM);
  const top = heading === undefined ? 0 : HEADING_HEIGHT;
  const width = Math.ceil(Math.max(drawing.width, estimateWidth(heading ?? "", true) + 2 * BOX_PADDING));
  const height = Math.ceil(drawing.height + top);
  return html`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${description}" width="${width}" height="${height}" viewBox="0 ${-top} ${width} ${height}" font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" font-size="${FONT_SIZE}"><rect y="${-top}" width="${width}" height="${height}" fill="#fff"/>${
    heading !== undefined && html`<text x="${BOX_PADDING}" y="-10" font-weight="700">${heading}</text>`
  }${drawing.lanes.map((lane, index) => laneSvg(lane, index, drawing.height))}${drawing.edges
    .toSorted((a, b) => Number(isLoud(a)) - Number(isLoud(b)))
    .map(edgeSvg)}${drawing.nodes.map(boxSvg)}${drawing.edges.map(captionSvg)}</svg>`;
}

function laneSvg({ title, state, left, width }: Lane, index: number, height: number): Markup {
  return html`<rect x="${left}" width="${width}" height="${height}" fill="${index % 2 ? "#f1f3f7" : "#fafbfc"}"/><text x="${left + width / 2}" y="${state ? 13 : 17}" text-anchor="middle" font-weight="700" fill="${MUTED}">${title}</text>${state && html`<text x="${left + width / 2}" y="27" text-anchor="middle" fill="${state.tone === "bad" ? INKS.failure[0] : MUTED}">${state.words}</text>`}`;
}

function edgeSvg(edge: PlacedEdge): Markup {
  const [ink] = INKS[edge.mark];
  const [behind, tip] = edge.points.slice(-2) as [Point, Point];
  return html`<polyline points="${edge.points.map(({ x, y }) => `${x},${y}`).join(" ")}" fill="none" stroke="${ink}" stroke-width="${isLoud(edge) ? 2 : 1}" stroke-linejoin="round" stroke-dasharray="${edge.ghost ? "5 3" : "none"}"/><path d="${ARROWHEAD}" fill="${ink}" transform="${arrowheadAt(behind, tip)} scale(0.7)"/>`;
}

function captionSvg({ caption, mark }: PlacedEdge): Markup | undefined {
  if (!caption) return undefined;
  const { x, y, width, height, text } = caption;
  return html`<rect x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" rx="3" fill="#fff"/><text x="${x}" y="${y + 4.5}" text-anchor="middle" fill="${INKS[mark][0]}">${text}</text>`;
}

function boxSvg(box: PlacedBox): Markup {
  const { x, y, width, height, label, isNarrow, mark } = box;
  const [ink, fill] = INKS[mark];
  const [left, top] = [x - width / 2, y - height / 2];
  const frame = (shift: number): Markup =>
    html`<rect x="${left + shift}" y="${top + shift}" width="${width}" height="${height}" rx="5" fill="${fill}" stroke="${ink}" stroke-width="${isLoud(box) ? 2 : 1}" stroke-dasharray="${box.ghost ? "5 3" : "none"}"/>`;
  const words = (
    text: string,
    line: number,
    colour: string,
    isBold: boolean,
    isRight: boolean,
  ): Markup | false =>
    text !== "" &&
    html`<text x="${isRight ? left + width - BOX_PADDING : left + BOX_PADDING}" y="${top + 15.5 + line * LINE_HEIGHT}" text-anchor="${isRight ? "end" : "start"}" font-weight="${isBold ? 700 : 400}" fill="${colour}">${text}</text>`;
  const detailLine = isNarrow && label.detail !== "" ? 1 : 0;
  return html`${box.size > 1 && frame(3)}${frame(0)}${words(label.title, 0, INK, !box.isMinor, false)}${words(label.detail, detailLine, mark === "compared" || mark === "failure" ? INK : MUTED, false, !isNarrow)}${words(label.caption, detailLine + 1, mark === "none" ? MUTED : ink, false, false)}`;
}
