// The ids of evidence. Copies of the same bytes are numbered, and a copy keeps its number.

import { counter } from "../base/collections.ts";
import type { Copy } from "./saved-review/saved-review.ts";

/** By id. */
export type Copies = Readonly<Record<string, Copy>>;

export function copyKey({ name, sha256, archive = "", repeat }: Copy): string {
  return `${sha256} ${archive} ${repeat} ${name}`;
}

/**
 * A saved review keeps notes under result ids, also for evidence that is closed. Its format says that
 * such an id is that of the evidence, followed by "/" and a suffix for a thread, a task or an audit.
 */
export function evidenceIdOf(resultId: string): string {
  return resultId.split("/")[0] ?? resultId;
}

export function copyOf(resultId: string, copies: Copies): Copy | undefined {
  const id = evidenceIdOf(resultId);
  return Object.hasOwn(copies, id) ? copies[id] : undefined;
}

/**
 * A copy gets the id that it is known by. Failing that, one of the `wanted` gets the id that a review
 * saved it under, if that is free. Any other gets the lowest free number.
 */
export function idGiver(
  known: Copies,
  saved: readonly Copies[],
  wanted: readonly Copy[],
): (copy: Copy) => string {
  const ids = idsByKey(known);
  const taken = new Set(ids.values());
  const give = (copy: Copy, id: string): string => {
    ids.set(copyKey(copy), id);
    taken.add(id);
    return id;
  };
  const keys = new Set(wanted.map(copyKey));
  for (const [id, copy] of saved.flatMap((copies) => Object.entries(copies))) {
    const fits = id.replace(/-\d{1,9}$/, "") === firstIdOf(copy);
    if (fits && keys.has(copyKey(copy)) && !ids.has(copyKey(copy)) && !taken.has(id)) give(copy, id);
  }
  const nextNumber = counter<string>();
  const freeId = (digest: string): string => {
    for (;;) {
      const number = nextNumber(digest);
      const id = number === 1 ? digest : `${digest}-${number}`;
      if (!taken.has(id)) return id;
    }
  };
  return (copy: Copy): string => ids.get(copyKey(copy)) ?? give(copy, freeId(firstIdOf(copy)));
}

/** Turns the id that a result had among the copies `then` into the one that it has among those `now`. */
export function idTranslator(now: Copies): (resultId: string, then: Copies) => string | undefined {
  const ids = idsByKey(now);
  return (resultId: string, then: Copies): string | undefined => {
    const copy = copyOf(resultId, then);
    const id = copy && ids.get(copyKey(copy));
    return id && id + resultId.slice(evidenceIdOf(resultId).length);
  };
}

function idsByKey(copies: Copies): Map<string, string> {
  return new Map(Object.entries(copies).map(([id, copy]) => [copyKey(copy), id]));
}

/** The id of the first copy of these bytes. */
export function firstIdOf({ sha256 }: Pick<Copy, "sha256">): string {
  return sha256.slice(0, 16);
}
