// The keys of a thread's graph: a lane for each record, and a row for each message.
import type { Step } from "../read/thread.ts";

export const LANES = ["receipt", "spine", "journal", "audit"] as const;

export type Lane = (typeof LANES)[number];

/** The lanes' own names are the keys of the folder, spine, journal and audit log as wholes. */
export const HEAD_KEY = "head";

export function stepKey(lane: Lane, { id }: Step): string {
  return `${lane}:${id}`;
}

/** The link that leads to a step's record in a lane. */
export function linkKey(lane: Lane, step: Step): string {
  return `link:${stepKey(lane, step)}`;
}

export const HEAD_LINK: string = `link:${HEAD_KEY}`;
