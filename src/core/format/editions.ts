// A case goes on after sealing. Each later edition adds events that commit to the root of the edition before.

import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { sortedDigests } from "../../crypto/digest.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { textOf } from "../../json/compare.ts";
import type { JsonNode } from "../../json/node.ts";
import { edgePreimage } from "./commitments.ts";
import { buildTree } from "./merkle.ts";

export const EXTENDS_ROOT = "extends_root";

/** What the editions need of an event. */
interface LinkedEvent {
  node: JsonNode;
  recordedHash: string;
  links: readonly { from: LinkedEvent | undefined; predecessorId: string; hash: string }[];
  edition: number;
}

export interface Edition<Event> {
  root: string;
  /** The events that came with it, in leaf order. */
  added: readonly Event[];
  /** Its events name a root that is not that of the edition before. Only the last can be a stray. */
  isStray: boolean;
}

/** Oldest first. The last holds every event, and so has `lastRoot`. This also sets each event's `edition`. */
export function* editionsOf<Event extends LinkedEvent>(
  events: readonly Event[],
  lastRoot: string,
): Job<Edition<Event>[]> {
  const waiting = groupBy(events, ({ node }) => {
    const stated = node.get(EXTENDS_ROOT);
    return stated && textOf(stated);
  });
  if (waiting.size > LIMITS.editions)
    throw new InputError(`The bundle has more than the limit of ${LIMITS.editions} editions.`);
  const editions: Edition<Event>[] = [];
  const held = new Set<LinkedEvent>();
  for (;;) {
    const before = editions.at(-1)?.root;
    const isStray = before !== undefined && !waiting.has(before);
    const added = isStray ? events.filter((event) => !held.has(event)) : (waiting.get(before) ?? []);
    waiting.delete(before);
    for (const event of added) event.edition = editions.length + 1;
    const isLast = held.size + added.length === events.length;
    if (!isLast) for (const event of added) held.add(event);
    editions.push({ root: isLast ? lastRoot : yield* rootOf(events, held), added, isStray });
    if (isLast) return editions;
  }
}

/** A predecessor that came later is still a broken link in an earlier edition. */
function* rootOf(all: readonly LinkedEvent[], held: ReadonlySet<LinkedEvent>): Job<string> {
  const events = all.filter((event) => held.has(event));
  const links = events.flatMap((event) =>
    event.links.map(({ from, predecessorId, hash }) =>
      from && !held.has(from) ? sha256Hex(edgePreimage(event.recordedHash, predecessorId, undefined)) : hash,
    ),
  );
  return (yield* buildTree(events.map(({ recordedHash }) => recordedHash).concat(sortedDigests(links)))).root;
}

/** The number of the edition that has this root, counted from 1, or else 0. */
export function editionWithRoot(editions: readonly Edition<unknown>[], root: string): number {
  return editions.findIndex((edition) => edition.root === root) + 1;
}
