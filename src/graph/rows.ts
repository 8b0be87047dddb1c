// Puts each box in a row below all that it rests on, and shares the width among the lanes so that the
// picture is as low as it can be.
import { adjacencyOf, topologicalOrder } from "./adjacency.ts";
import type { Graph } from "./graph.ts";
import type { BoxForms, Size } from "./label.ts";

export const BOX_GAP = 12;
/** The lowest gap between two rows: a short stub, one track, and an arrowhead. */
export const ROW_GAP = 15;
const WIDTH_STEP = 16;

/** Boxes are known by their position in the graph. */
export interface Plan {
  /** By box. */
  rows: number[];
  sizes: Size[];
  /** By lane. */
  laneWidths: number[];
  height: number;
}

interface Step {
  box: number;
  /** Each box that it must follow, with the number of rows that must lie between their tops. */
  after: [box: number, distance: number][];
  firstRow: number;
  /** Shares its row with no other box of its lane. */
  isAlone: boolean;
}

type Cell = Record<keyof BoxForms, number>;

/** The first box of a cell needs no gap before it. */
const EMPTY: Cell = { narrow: -BOX_GAP, wide: -BOX_GAP };

export class RowPlanner {
  readonly #steps: Step[];
  readonly #lanes: readonly number[];
  readonly #forms: readonly BoxForms[];
  readonly #narrowest: readonly number[];

  /** `lanes` and `forms` are by box, and `narrowest` is by lane. */
  constructor(
    graph: Pick<Graph, "nodes" | "edges">,
    lanes: readonly number[],
    forms: readonly BoxForms[],
    narrowest: readonly number[],
  ) {
    this.#steps = stepsOf(graph);
    this.#lanes = lanes;
    this.#forms = forms;
    this.#narrowest = narrowest;
  }

  /** Widens, time and again, the lane that saves the most height for its width. */
  lowestWithin(width: number): Plan {
    let best = this.plan(this.#narrowest, true);
    for (;;) {
      const { laneWidths, height } = best;
      const spare = width - sum(laneWidths);
      let bestSaving = 0;
      for (const [lane, laneWidth] of laneWidths.entries()) {
        for (let more = WIDTH_STEP; more <= spare; more += Math.max(WIDTH_STEP, more >> 2)) {
          const plan = this.plan(laneWidths.with(lane, laneWidth + more), true);
          const saving = (height - plan.height) / more;
          if (saving > bestSaving) [best, bestSaving] = [plan, saving];
        }
      }
      if (bestSaving === 0) return best;
    }
  }

  /** With `mayWiden`, boxes take their wide form wherever their lane has the room. */
  plan(laneWidths: readonly number[], mayWiden: boolean): Plan {
    const rows: number[] = [];
    /** By row, then by lane: how wide the boxes there are together, in each form. */
    const cells: Cell[][] = [];
    for (const { box, after, firstRow, isAlone } of this.#steps) {
      const lane = this.#lanes[box] as number;
      const { narrow, wide } = this.#forms[box] as BoxForms;
      const room = isAlone ? 0 : (laneWidths[lane] as number) - narrow.width - BOX_GAP;
      let row = firstRow;
      for (const [other, distance] of after) row = Math.max(row, (rows[other] as number) + distance);
      while ((cells[row]?.[lane]?.narrow ?? -Infinity) > room) row++;
      const cellsOfRow = cells[row] ?? [];
      const cell = cellsOfRow[lane] ?? EMPTY;
      cellsOfRow[lane] = {
        narrow: cell.narrow + BOX_GAP + narrow.width,
        wide: cell.wide + BOX_GAP + wide.width,
      };
      cells[row] = cellsOfRow;
      rows[box] = row;
    }
    const heights: number[] = [];
    const sizes = this.#forms.map((forms, box) => {
      const [row, lane] = [rows[box] as number, this.#lanes[box] as number];
      const cell = cells[row]?.[lane] as Cell;
      const size = mayWiden && cell.wide <= (laneWidths[lane] as number) ? forms.wide : forms.narrow;
      heights[row] = Math.max(heights[row] ?? 0, size.height + ROW_GAP);
      return size;
    });
    return { rows, sizes, laneWidths: [...laneWidths], height: sum(heights) };
  }
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The boxes with the longest way ahead come first, and so get the room. Edges that close a cycle are ignored. */
function stepsOf(graph: Pick<Graph, "nodes" | "edges">): Step[] {
  const adjacency = adjacencyOf(graph);
  const order = topologicalOrder(adjacency);
  const steps = graph.nodes.map((_, box): Step => ({ box, after: [], firstRow: 0, isAlone: false }));
  const stepAt = (box: number): Step => steps[box] as Step;
  const successors: number[][] = steps.map(() => []);
  for (const [edge, { isLevel = false }] of graph.edges.entries()) {
    const [from, to] = [adjacency.from[edge], adjacency.to[edge]] as [number, number];
    if (order.indexOf(from) >= order.indexOf(to)) continue;
    stepAt(to).after.push([from, isLevel ? 0 : 1]);
    successors[from]?.push(to);
    if (isLevel) for (const end of [from, to]) stepAt(end).isAlone = true;
  }
  const depths: number[] = [];
  for (const box of order)
    depths[box] = Math.max(
      0,
      ...stepAt(box).after.map(([from, distance]) => (depths[from] as number) + distance),
    );
  const aheads: number[] = [];
  for (const box of order.toReversed()) {
    const next = successors[box] as number[];
    aheads[box] = Math.max(0, ...next.map((to) => (aheads[to] as number) + 1));
    // A box that rests on nothing waits for its successors, so that a missing event is drawn where the gap is.
    if (depths[box] === 0 && next.length > 0)
      stepAt(box).firstRow = Math.max(0, Math.min(...next.map((to) => depths[to] as number)) - 1);
  }
  return steps.toSorted((a, b) => (aheads[b.box] as number) - (aheads[a.box] as number) || a.box - b.box);
}
