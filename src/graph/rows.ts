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
    /** By row, then by lane: the boxes there. */
    const cells: number[][][] = [];
    const widthOf = (boxes: readonly number[], form: keyof BoxForms): number =>
      sum(boxes.map((box) => (this.#forms[box] as BoxForms)[form].width + BOX_GAP)) - BOX_GAP;
    for (const { box, after, firstRow, isAlone } of this.#steps) {
      const lane = this.#lanes[box] as number;
      const isFull = (cell: readonly number[] | undefined): boolean =>
        cell !== undefined && (isAlone || widthOf([...cell, box], "narrow") > (laneWidths[lane] as number));
      let row = Math.max(firstRow, ...after.map(([other, distance]) => (rows[other] as number) + distance));
      while (isFull(cells[row]?.[lane])) row++;
      const cellsOfRow = cells[row] ?? [];
      cellsOfRow[lane] = [...(cellsOfRow[lane] ?? []), box];
      cells[row] = cellsOfRow;
      rows[box] = row;
    }
    const sizes = this.#forms.map((forms, box) => {
      const lane = this.#lanes[box] as number;
      const cell = cells[rows[box] as number]?.[lane] as number[];
      return mayWiden && widthOf(cell, "wide") <= (laneWidths[lane] as number) ? forms.wide : forms.narrow;
    });
    const heights = cells.map((row) => Math.max(...row.flat().map((box) => (sizes[box] as Size).height)));
    return {
      rows,
      sizes,
      laneWidths: [...laneWidths],
      height: sum(heights.map((height) => height + ROW_GAP)),
    };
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
