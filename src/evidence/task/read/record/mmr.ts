// Merkle Mountain Range arithmetic. A size counts nodes and may pass 2^32, so no bit operator is used.
import { type Hashed, hashedHex } from "./hashing.ts";

const SIZE_LIMIT = 2 ** 50;

/** A node by its place in the order of creation. Leaves have height 0. */
export interface Place {
  position: number;
  height: number;
}

/** One step up from a node to its parent. */
export interface Step {
  sibling: string;
  siblingPosition: number;
  position: number;
  parent: Hashed;
}

/** Left to right. Undefined for a size that no log can have. */
export function peaksOf(size: number): Place[] | undefined {
  if (size >= SIZE_LIMIT) return undefined;
  const peaks: Place[] = [];
  let used = 0;
  for (let height = 49; height >= 0; height--) {
    const nodes = 2 ** (height + 1) - 1;
    if (used + nodes > size) continue;
    used += nodes;
    peaks.push({ position: used - 1, height });
  }
  return used === size ? peaks : undefined;
}

export function leafPosition(index: number): number {
  return 2 * index - index.toString(2).replaceAll("0", "").length;
}

export function leafHash(entry: string): Hashed {
  return hashedHex(`00${entry}`);
}

export function parentHash(position: number, left: string, right: string): Hashed {
  return hashedHex((position + 1).toString(16).padStart(16, "0") + left + right);
}

/** The peaks are folded from the right. `last` is the final hash step, and is absent if there is only one peak. */
export function rootOf(peaks: readonly string[]): { root: string; last: Hashed | undefined } {
  let root = peaks.at(-1) ?? "0".repeat(64);
  let last: Hashed | undefined;
  for (const peak of peaks.slice(0, -1).reverse()) {
    last = hashedHex(root + peak);
    root = last.digest;
  }
  return { root, last };
}

/** From the node at `start` up to `peak`. Undefined unless there is exactly one sibling for each step. */
export function climb(
  peak: Place,
  start: number,
  hash: string,
  siblings: readonly string[],
): Step[] | undefined {
  const descent: { position: number; siblingPosition: number; fromLeft: boolean }[] = [];
  for (let { position, height } = peak; position !== start; height--) {
    if (height === 0) return undefined;
    const [left, right] = [position - 2 ** height, position - 1];
    const fromLeft = start <= left;
    descent.push({ position, siblingPosition: fromLeft ? right : left, fromLeft });
    position = fromLeft ? left : right;
  }
  if (descent.length !== siblings.length) return undefined;
  let below = hash;
  return descent.reverse().map(({ position, siblingPosition, fromLeft }, index) => {
    const sibling = siblings[index] as string;
    const parent = fromLeft ? parentHash(position, below, sibling) : parentHash(position, sibling, below);
    below = parent.digest;
    return { sibling, siblingPosition, position, parent };
  });
}
