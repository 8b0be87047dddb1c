import type { TreeNode } from "../../evidence/case/views/tree.ts";

const LEAF_WIDTH = 300;
const BRANCH_WIDTH = 84;
export const BOX_HEIGHT = 26;
const ROW = 31;
const GAP = 30;

export interface Box {
  node: TreeNode;
  x: number;
  /** The position of its middle. */
  y: number;
  width: number;
  parent?: Box;
}

/** Leaves down the left and the root on the right, each parent midway between its children. */
export function layOutTree(nodes: readonly TreeNode[]): { boxes: Box[]; width: number; height: number } {
  const boxes = new Map<string, Box>();
  const childrenOf = ({ level, index }: TreeNode): Box[] =>
    [0, 1].flatMap((side) => boxes.get(`${level - 1} ${index * 2 + side}`) ?? []);
  // A folded node's position depends on its sibling's, so it is placed last in its level.
  const ordered = [...nodes].sort(
    (a, b) => a.level - b.level || Number(Boolean(a.folded)) - Number(Boolean(b.folded)),
  );
  for (const node of ordered) {
    const { level, index } = node;
    const children = childrenOf(node);
    const besideSibling = (boxes.get(`${level} ${index ^ 1}`)?.y ?? 0) + (index % 2 === 0 ? -1.4 : 1.4) * ROW;
    const y =
      level === 0
        ? boxes.size * ROW
        : node.folded
          ? besideSibling
          : children.reduce((sum, child) => sum + child.y, 0) / children.length;
    const box = {
      node,
      y,
      x: level === 0 ? 0 : LEAF_WIDTH + level * GAP + (level - 1) * BRANCH_WIDTH,
      width: level === 0 ? LEAF_WIDTH : BRANCH_WIDTH,
    };
    for (const child of children) child.parent = box;
    boxes.set(`${level} ${index}`, box);
  }
  const all = [...boxes.values()];
  const top = Math.min(0, ...all.map(({ y }) => y)) - ROW / 2;
  for (const box of all) box.y -= top;
  return {
    boxes: all,
    width: Math.max(0, ...all.map(({ x, width }) => x + width)) + 2,
    height: Math.max(0, ...all.map(({ y }) => y)) + ROW,
  };
}
