// Which lanes a picture has, and where in its lane each box stands.

import { groupBy, unique } from "../base/collections.ts";
import { adjacencyOf, topologicalOrder } from "./adjacency.ts";
import type { Box, FoldedGraph } from "./fold.ts";
import type { LaneState } from "./graph.ts";
import type { Size } from "./label.ts";
import type { Slot } from "./route.ts";
import { BOX_GAP, type Plan, sum } from "./rows.ts";

export const LANE_PADDING = 13;
const MOST_LANES = 7;
const WIDEST_BOX = 230;
const OTHERS = "Others";

export interface Lane {
  title: string;
  state?: LaneState;
  left: number;
  width: number;
}

/** The lane that starts comes first, and the others in the order in which they finish. The smallest of too many share one. */
export function withLanes(graph: FoldedGraph): { boxes: Box[]; titles: string[] } {
  const { nodes: boxes } = graph;
  const bySize = [...groupBy(boxes, ({ lane = "" }) => lane)].sort(([, a], [, b]) => b.length - a.length);
  const merged = new Set(
    bySize.length > MOST_LANES ? bySize.slice(MOST_LANES - 1).flatMap(([, own]) => own) : [],
  );
  const placed = boxes.map((box) =>
    merged.has(box)
      ? { ...box, lane: OTHERS, detail: [box.lane, box.detail].filter(Boolean).join(" · ") }
      : box,
  );
  const lanes = placed.map(({ lane = "" }) => lane);
  const lastFirst = topologicalOrder(adjacencyOf(graph))
    .reverse()
    .map((box) => lanes[box] as string);
  return { boxes: placed, titles: unique([...lanes.slice(0, 1), ...unique(lastFirst).reverse()]) };
}

const WORST_FIRST: readonly LaneState["tone"][] = ["bad", "open", "plain", "good"];

/** A lane that several parties share has the worst of their states. */
export function stateOfLane(title: string, boxes: readonly Box[]): LaneState | undefined {
  return boxes
    .flatMap(({ lane, laneState }) => (lane === title && laneState) || [])
    .sort((a, b) => WORST_FIRST.indexOf(a.tone) - WORST_FIRST.indexOf(b.tone))[0];
}

/** Shares what is left of `width` among the lanes. */
export function placeLanes(titles: readonly string[], { laneWidths }: Plan, width: number): Lane[] {
  const padded = laneWidths.map((laneWidth) => laneWidth + 2 * LANE_PADDING);
  const more = Math.max(0, Math.floor((width - sum(padded)) / titles.length));
  const widths = padded.map((laneWidth) => laneWidth + more);
  return titles.map((title, lane) => ({
    title,
    left: sum(widths.slice(0, lane)),
    width: widths[lane] as number,
  }));
}

/** A box that is alone in its row stands in the middle of a titled lane. Others stand under what they rest on. */
export function slotsOf(
  graph: Pick<FoldedGraph, "nodes" | "edges">,
  lanes: readonly Lane[],
  laneOf: readonly number[],
  { rows, sizes }: Plan,
): Slot[] {
  const { predecessors } = adjacencyOf(graph);
  const slots: Slot[] = [];
  const widthOf = (box: number): number => (sizes[box] as Size).width;
  for (const [lane, { title, left, width }] of lanes.entries()) {
    const own = [...laneOf.keys()].filter((box) => laneOf[box] === lane);
    const room = width - 2 * LANE_PADDING;
    const middle = left + width / 2;
    const usual = Math.min(WIDEST_BOX, Math.max(...own.map(widthOf)));
    const pull = (box: number): number => {
      const above = (predecessors[box] ?? []).flatMap((other) => slots[other] ?? []);
      return above.length > 0
        ? sum(above.map((slot) => (slot.left + slot.right) / 2)) / above.length
        : middle;
    };
    for (const [row, cell] of [...groupBy(own, (box) => rows[box] as number)].sort(([a], [b]) => a - b)) {
      const spare = (room - sum(cell.map(widthOf)) - BOX_GAP * (cell.length - 1)) / cell.length;
      const widths = new Map(
        cell
          .toSorted((a, b) => pull(a) - pull(b))
          .map((box) => [box, Math.max(widthOf(box), Math.min(usual, Math.floor(widthOf(box) + spare)))]),
      );
      const total = sum([...widths.values()]) + BOX_GAP * (cell.length - 1);
      const centre = title === "" ? sum(cell.map(pull)) / cell.length : middle;
      let at = Math.max(
        left + LANE_PADDING,
        Math.min(Math.round(centre - total / 2), left + LANE_PADDING + room - total),
      );
      for (const [box, boxWidth] of widths) {
        slots[box] = { row, left: at, right: at + boxWidth };
        at += boxWidth + BOX_GAP;
      }
    }
  }
  return slots;
}
