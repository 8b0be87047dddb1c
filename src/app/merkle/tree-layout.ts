import { LEAVES_SHOWN, type TreeNode } from "../../evidence/case/views/index.ts";

export const BOX_HEIGHT = 24;
const ROW = 26;
const GAP = 12;
const BRANCH_WIDTH = 60;
const COLUMN_WIDTH = 96;
const FOLDED_WIDTH = 116;
/** The level at which the leaves on show have become one node. */
const COLUMN_LEVEL = Math.log2(LEAVES_SHOWN);

export interface Box {
  node: TreeNode;
  /** From the leaves' right edge. The leaves take whatever room is left, and have no width here. */
  x: number;
  /** The position of its middle. */
  y: number;
  width: number;
  parent?: Box;
}

/**
 * Leaves down the left, each parent midway between its children. From where they have become one node, the way to the
 * root climbs a single column with the folded subtrees beside it, so that a tree of any size fits one screen.
 */
export function layOutTree(nodes: readonly TreeNode[]): { boxes: Box[]; width: number; height: number } {
  const boxes = new Map<string, Box>();
  const rootLevel = Math.max(...nodes.map(({ level }) => level));
  const middleRow = (nodes.filter(({ level }) => level === 0).length - 1) / 2;
  const rowsPerStep = Math.max(1.25, middleRow / Math.max(1, rootLevel - COLUMN_LEVEL));
  for (const node of nodes) {
    const { level, index } = node;
    const children = [0, 1].flatMap((side) => boxes.get(`${level - 1} ${index * 2 + side}`) ?? []);
    const climbs = level >= COLUMN_LEVEL && rootLevel > COLUMN_LEVEL;
    const y =
      level === 0
        ? (boxes.size + 0.5) * ROW
        : climbs
          ? ((rootLevel - level) * rowsPerStep + 0.5) * ROW
          : children.reduce((sum, child) => sum + child.y, 0) / children.length;
    const box = { node, y, ...columnOf(node, rootLevel) };
    for (const child of children) child.parent = box;
    boxes.set(`${level} ${index}`, box);
  }
  const all = [...boxes.values()];
  return {
    boxes: all,
    width: Math.max(0, ...all.map(({ x, width }) => x + width)),
    height: Math.max(0, ...all.map(({ y }) => y)) + ROW / 2,
  };
}

function columnOf({ level, folded }: TreeNode, rootLevel: number): Pick<Box, "x" | "width"> {
  if (level === 0) return { x: 0, width: 0 };
  const x = GAP + (Math.min(level, COLUMN_LEVEL) - 1) * (BRANCH_WIDTH + GAP);
  if (folded) return { x: x + COLUMN_WIDTH + GAP, width: FOLDED_WIDTH };
  return { x, width: level >= Math.min(COLUMN_LEVEL, rootLevel) ? COLUMN_WIDTH : BRANCH_WIDTH };
}

/** The line from a box to its parent, as an SVG path. `shift` moves it sideways. */
export function lineToParent({ x, y, width }: Box, parent: Box, shift: number): string {
  if (x === parent.x) return `M${x + width / 2 + shift} ${y}V${parent.y}`;
  if (x > parent.x) return `M${x} ${y}C${x - GAP} ${y} ${x} ${parent.y + 6} ${x - GAP} ${parent.y + 6}`;
  const [middle, from, to] = [(x + width + parent.x) / 2, y + shift, parent.y + shift];
  return `M${x + width} ${from}C${middle} ${from} ${middle} ${to} ${parent.x} ${to}`;
}
