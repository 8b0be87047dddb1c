// The keys of a thread's graph: a column (lane) for each kind of record, and a row (step) for each message.
import type { Step } from "../read/thread.ts";

export const LANES = ["receipt", "spine", "journal", "audit"] as const;

export type Lane = (typeof LANES)[number];

/** The node of the spine's head. The node of a whole log or folder has its lane's name as its key. */
export const HEAD_KEY = "head";

export function stepKey(lane: Lane, { id }: Step): string {
  return `${lane}:${id}`;
}

/** The key of the edge that ends at a node. No node has more than one. */
export function linkTo(nodeKey: string): string {
  return `link:${nodeKey}`;
}

/** The edge that leads to a step's record in a lane. */
export function linkKey(lane: Lane, step: Step): string {
  return linkTo(stepKey(lane, step));
}

export const HEAD_LINK: string = linkTo(HEAD_KEY);
