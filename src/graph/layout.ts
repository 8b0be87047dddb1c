// Lays a folded graph out from top to bottom, in lanes, to suit the room that it is given. It is ours
// because no library does lanes and edges that go round boxes at a size that the page can carry.

import { adjacencyOf } from "./adjacency.ts";
import { type EdgeCaption, type Point, placeCaptions, type Rectangle } from "./edge-captions.ts";
import type { Box, FoldedGraph } from "./fold.ts";
import type { GraphEdge } from "./graph.ts";
import { impliedEdges } from "./implied.ts";
import {
  type BoxForms,
  drawnText,
  estimateWidth,
  FONT_SIZE,
  formsOf,
  type Label,
  labelOf,
  type Measure,
  type Size,
  wrapped,
} from "./label.ts";
import { LANE_PADDING, type Lane, placeLanes, slotsOf, stateOfLane, withLanes } from "./lanes.ts";
import { type Route, routeAll, type Slot } from "./route.ts";
import { type Plan, ROW_GAP, RowPlanner, sum } from "./rows.ts";

/** Shrunk by more than this, a label would be under 12 px. */
export const SMALLEST_SCALE = 12 / FONT_SIZE;
export const LARGEST_SCALE = 1.2;
/** What a lane's state adds to the height of its heading. */
export const STATE_HEIGHT = 6;
export const HEADING_HEIGHT = 24;
const MARGIN = 6;
const TRACK_STEP = 4;
const ARROW_ROOM = 9;
const MOST_STRETCH = 26;

export interface PlacedBox extends Box, Rectangle {
  label: Label;
  /** Its detail is under its title, and not beside it. */
  isNarrow: boolean;
}

export interface PlacedEdge extends GraphEdge {
  /** Its corners, from the border of one box to the border of the other. */
  points: Point[];
  caption: EdgeCaption | undefined;
}

export interface Drawing extends Size {
  /** A graph without lanes has none. */
  lanes: Lane[];
  nodes: PlacedBox[];
  edges: PlacedEdge[];
  /** How many edges others imply, whether or not they are drawn. */
  impliedCount: number;
}

export interface LayoutOptions extends Size {
  measure?: Measure;
  /** Where the lanes are too wide for the room, the caption of a box may take several lines. */
  mayWrap?: boolean;
  /** Says which of the implied edges to draw all the same. */
  showsImplied?: (edge: GraphEdge) => boolean;
}

/** Fits the room at the largest scale that it can, down to `SMALLEST_SCALE`. Otherwise it is as low as the width allows. */
export function layOut(graph: FoldedGraph, options: LayoutOptions): Drawing {
  const { width, height, measure = estimateWidth, showsImplied = (): boolean => false } = options;
  const { boxes: nodes, titles } = withLanes(graph);
  const implied = impliedEdges(graph);
  const edges = graph.edges.filter((edge) => !implied.has(edge) || showsImplied(edge));
  // The boxes stand where these edges put them, so that showing the others moves none sideways.
  const alwaysDrawn = { nodes, edges: graph.edges.filter((edge) => !implied.has(edge)) };
  const laneOf = nodes.map(({ lane = "" }) => titles.indexOf(lane));
  const states = titles.map((title) => stateOfLane(title, nodes));
  const headings = titles.map(
    (title, lane) =>
      Math.ceil(Math.max(measure(drawnText(title), true), measure(states[lane]?.words ?? "", false))) -
      LANE_PADDING,
  );
  const padding = 2 * LANE_PADDING * titles.length;
  const sized = (labels: Label[]): { labels: Label[]; forms: BoxForms[]; narrowest: number[] } => {
    const forms = nodes.map((box, index) => formsOf(box, labels[index] as Label, measure));
    const narrowest = headings.map((heading, lane) =>
      Math.max(heading, ...forms.filter((_, box) => laneOf[box] === lane).map(({ narrow }) => narrow.width)),
    );
    return { labels, forms, narrowest };
  };
  const unwrapped = sized(nodes.map(labelOf));
  const mustWrap = options.mayWrap && (sum(unwrapped.narrowest) + padding) * SMALLEST_SCALE > width;
  const { labels, forms, narrowest } = mustWrap
    ? sized(unwrapped.labels.map((label) => wrapped(label, measure)))
    : unwrapped;
  const planner = new RowPlanner(graph, laneOf, forms, narrowest);
  const top = titles.some((title) => title !== "")
    ? HEADING_HEIGHT + (states.some(Boolean) ? STATE_HEIGHT : 0)
    : 0;

  const draw = (plan: Plan, room: Size): Drawing => {
    const lanes = placeLanes(titles, plan, room.width);
    const slots = slotsOf(alwaysDrawn, lanes, laneOf, plan);
    const placed = place({ nodes, edges }, slots, plan, top, room.height);
    const right = Math.max(sum(lanes.map((lane) => lane.width)), ...placed.edges.map(rightOf));
    const boxes = nodes.map((box, index) => ({
      ...box,
      ...(placed.boxes[index] as Rectangle),
      label: labels[index] as Label,
      isNarrow: plan.sizes[index] === forms[index]?.narrow,
    }));
    const captions = placeCaptions(placed.edges, boxes, right, measure);
    return {
      width: right,
      height: placed.height,
      lanes:
        top > 0
          ? lanes.map((lane, index) => ({ ...lane, title: drawnText(lane.title), state: states[index] }))
          : [],
      nodes: boxes,
      edges: placed.edges.map((edge, index) => ({ ...edge, caption: captions[index] })),
      impliedCount: implied.size,
    };
  };
  const lowestIn = (room: Size): Plan => planner.lowestWithin(room.width - padding);
  const fits = (drawing: Drawing, room: Size): boolean =>
    drawing.width <= room.width && drawing.height <= room.height;

  const roomAt = (scale: number): Size => ({
    width: Math.floor(width / scale),
    height: Math.floor(height / scale),
  });

  for (const room of [roomAt(LARGEST_SCALE), roomAt(1)]) {
    const roomy = draw(planner.plan(lowestIn(room).laneWidths, false), room);
    if (fits(roomy, room)) return roomy;
  }
  const compact = draw(lowestIn(roomAt(1)), roomAt(1));
  if (fits(compact, roomAt(1))) return compact;
  const larger = roomAt(SMALLEST_SCALE);
  // It is given no more height than the room has, so that it is shrunk no further than it must be.
  const shrunk = draw(lowestIn(larger), roomAt(1));
  return fits(shrunk, larger) || compact.width > width ? shrunk : compact;
}

function rightOf({ points }: { points: readonly Point[] }): number {
  return Math.max(...points.map(({ x }) => x)) + MARGIN;
}

/** Gives rows and tracks their heights. The gaps grow to use up `height`, within reason. */
function place(
  { nodes, edges }: Pick<FoldedGraph, "nodes" | "edges">,
  slots: readonly Slot[],
  { rows, sizes }: Plan,
  top: number,
  height: number,
): { boxes: Rectangle[]; edges: (GraphEdge & { points: Point[] })[]; height: number } {
  const { positions } = adjacencyOf({ nodes, edges });
  const rowCount = 1 + Math.max(-1, ...rows);
  const { routes, tracks } = routeAll(
    slots,
    edges.map(({ from, to, mark, ghost }) => ({
      from: slots[positions.get(from) as number] as Slot,
      to: slots[positions.get(to) as number] as Slot,
      isSound: mark === "none" && !ghost,
    })),
    rowCount,
  );
  const rowHeights = tracks.map((_, row) =>
    Math.max(0, ...sizes.filter((_, box) => rows[box] === row).map((size) => size.height)),
  );
  const isOuter = (gap: number): boolean => gap === 0 || gap === rowCount;
  const needed = tracks.map((count, gap) =>
    isOuter(gap) && count === 0 ? MARGIN : ROW_GAP + TRACK_STEP * Math.max(0, count - 1),
  );
  const spare = height - top - sum(needed) - sum(rowHeights);
  const stretch = Math.max(0, Math.min(MOST_STRETCH, Math.floor(spare / rowCount)));
  const gaps = needed.map((gap, index) => gap + (isOuter(index) ? Math.floor(stretch / 2) : stretch));
  const rowTop = (row: number): number => top + sum(gaps.slice(0, row + 1)) + sum(rowHeights.slice(0, row));
  const trackY = (gap: number, track: number): number =>
    rowTop(gap) - ARROW_ROOM - Math.floor(stretch / 2) - TRACK_STEP * ((tracks[gap] as number) - 1 - track);

  const boxes = slots.map(({ row, left, right }, box) => ({
    x: (left + right) / 2,
    y: rowTop(row) + (rowHeights[row] as number) / 2,
    width: right - left,
    height: (sizes[box] as Size).height,
  }));
  const boxAt = (key: string): Rectangle => boxes[positions.get(key) as number] as Rectangle;
  const pointsOf = ({ startX, endX, runs, isSideways }: Route, from: Rectangle, to: Rectangle): Point[] =>
    isSideways
      ? [
          { x: from.x + from.width / 2, y: from.y },
          { x: to.x - to.width / 2, y: to.y },
        ]
      : [
          { x: startX, y: from.y + from.height / 2 },
          ...runs.flatMap(({ gap, track, x1, x2 }) => [x1, x2].map((x) => ({ x, y: trackY(gap, track) }))),
          { x: endX, y: to.y - to.height / 2 },
        ];
  return {
    boxes,
    edges: edges.map((edge, index) => ({
      ...edge,
      points: pointsOf(routes[index] as Route, boxAt(edge.from), boxAt(edge.to)),
    })),
    height: rowTop(rowCount),
  };
}
