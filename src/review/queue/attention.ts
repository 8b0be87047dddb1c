// Which entries of the queue still need someone, and why.
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";
import { outdatedDecisions } from "../reviewer.ts";
import { type Standing, type Status, standingOf } from "../standing.ts";
import { isPartlyCompared, type Queue, type QueueEntry } from "./queue.ts";

export interface Attention {
  reason: string;
  entries: QueueEntry[];
}

type Test = (entry: QueueEntry, standing: Standing, partlyCompared: boolean) => boolean;

const hasStatus =
  (wanted: Status): Test =>
  (_: QueueEntry, { status }: Standing): boolean =>
    status === wanted;

/** An entry is listed under the first that holds. */
const REASONS: readonly [string, Test][] = [
  ["Reviewers disagree", hasStatus("disputed")],
  [
    "The decision on the evidence has changed since the disposition",
    ({ outcome }: QueueEntry, { positions }: Standing): boolean =>
      outdatedDecisions(positions, outcome).length > 0,
  ],
  [
    "Decided on an earlier edition or submission, and not confirmed since",
    (_: QueueEntry, { status, unconfirmed }: Standing): boolean =>
      status === "undecided" && unconfirmed.length > 0,
  ],
  ["Escalated", hasStatus("escalate")],
  [
    "Accepted, although the evidence is in doubt",
    ({ causes }: QueueEntry, { status }: Standing): boolean => status === "accept" && causes.length > 0,
  ],
  ["Pending evidence", hasStatus("pending-evidence")],
  ["Listed, with no bundle to review", ({ id }: QueueEntry): boolean => id === undefined],
  [
    "Not decided, and the evidence is in doubt",
    ({ causes, tone, discrepancies }: QueueEntry, { status }: Standing): boolean =>
      status === "undecided" && (tone === "bad" || causes.length + discrepancies.length > 0),
  ],
  [
    "No rule applies, so no values were compared",
    ({ isUncompared }: QueueEntry, { status }: Standing, partlyCompared: boolean): boolean =>
      partlyCompared && isUncompared && status !== "decline",
  ],
];

export function needingAttention(queue: Queue, reviewer: ReviewerPart): Attention[] {
  const groups = REASONS.map(([reason]): Attention => ({ reason, entries: [] }));
  const partlyCompared = isPartlyCompared(queue);
  for (const entry of queue.entries) {
    const standing = standingOf(reviewer, entry.id ?? "");
    groups[REASONS.findIndex(([, holds]) => holds(entry, standing, partlyCompared))]?.entries.push(entry);
  }
  return groups.filter(({ entries }) => entries.length > 0);
}

/** While reviewers disagree, no disposition stands. */
export function isUndecided(status: Status): boolean {
  return status === "undecided" || status === "disputed";
}
