import type { Job } from "../../base/job.ts";
import { sha256Hex, sha256OfTexts } from "../../crypto/sha256.ts";
import { EMPTY_ROOT_PREIMAGE, parentPreimage } from "./commitments.ts";

export interface MerkleTree {
  /** Leaves first, root last. */
  readonly levels: readonly (readonly string[])[];
  readonly leaves: readonly string[];
  readonly root: string;
}

/** A sibling on the way from a leaf to the root, and the side that it is on. */
export interface ProofStep {
  position: "left" | "right";
  hash: string;
}

export function* buildTree(leaves: readonly string[]): Job<MerkleTree> {
  const levels = [leaves];
  let level = leaves;
  while (level.length > 1) {
    const below = level;
    const lefts = below.filter((_, index) => index % 2 === 0);
    level = yield* sha256OfTexts("Rebuilding the tree", lefts, (left, index) =>
      parentPreimage(left, siblingOf(below, index * 2)),
    );
    levels.push(level);
  }
  return { levels, leaves, root: level[0] ?? sha256Hex(EMPTY_ROOT_PREIMAGE) };
}

/** The last node of an odd level pairs with itself. */
export function siblingOf(level: readonly string[], index: number): string {
  return level[index ^ 1] ?? (level[index] as string);
}

export function proofOf(tree: MerkleTree, leafIndex: number): ProofStep[] {
  return tree.levels.slice(0, -1).map((level, height) => {
    const index = leafIndex >> height;
    return { position: index % 2 === 0 ? "right" : "left", hash: siblingOf(level, index) };
  });
}
