// Merges two records. Every entry of both is kept, so the order of merging changes no standing.

import { groupBy, isDefined } from "../base/collections.ts";
import { compareCodePoints } from "../base/text.ts";
import { copyOf, idGiver, idTranslator } from "../verify/copies.ts";
import type { Entry } from "../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { currentIn, type Disagreement, disagreementsIn, historyOf } from "./standing.ts";

/** What a merge would do, for the reviewer to see first. */
export interface MergePreview {
  /** The entries that are new here. */
  added: Entry[];
  /** The ids of the results that they are on. */
  results: string[];
  /** Of those, the ones on which reviewers would then disagree. */
  disagreements: Disagreement[];
  /** Of those, the ones on which a disposition or a note that stands here would be replaced. */
  revised: string[];
}

/** The name and the date of the person at the keyboard are never taken from a file. */
export function merged(own: ReviewerPart, saved: ReviewerPart): ReviewerPart {
  const offered = underIdsOf(own, saved);
  const results = { ...own.results };
  for (const [id, history] of Object.entries(offered.results)) {
    const added = newTo(historyOf(own, id), history);
    if (added.length > 0) results[id] = byDate(historyOf(own, id), added);
  }
  return { ...own, results, copies: offered.copies };
}

export function previewOf(own: ReviewerPart, saved: ReviewerPart): MergePreview {
  const after = merged(own, saved);
  const results = Object.keys(after.results).filter((id) => after.results[id] !== own.results[id]);
  const isRevised = (id: string): boolean => {
    const stay = new Set(currentIn(historyOf(after, id)));
    return currentIn(historyOf(own, id)).some((entry) => !stay.has(entry));
  };
  return {
    added: results.flatMap((id) => newTo(historyOf(own, id), historyOf(after, id))),
    results,
    disagreements: disagreementsIn(after).filter(({ resultId }) => results.includes(resultId)),
    revised: results.filter(isRevised),
  };
}

/** Entries are compared whole, since a file may put other words under a known id. */
function newTo(known: readonly Entry[], offered: readonly Entry[]): Entry[] {
  const wording = (entry: Entry): string => JSON.stringify(entry);
  const held = new Set(known.map(wording));
  return [...groupBy(offered, wording)].flatMap(([text, [entry]]) => (held.has(text) ? [] : entry));
}

/** Dates are only stated, so they interleave two histories but never reorder either. */
function byDate(first: readonly Entry[], second: readonly Entry[]): Entry[] {
  const all: Entry[] = [];
  let at = 0;
  for (const entry of second) {
    const replaces = new Set(entry.replaces);
    const lastReplaced = first.findLastIndex(({ id }) => replaces.has(id));
    for (let next = first[at]; next; next = first[++at]) {
      if (at > lastReplaced && compareCodePoints(next.date, entry.date) > 0) break;
      all.push(next);
    }
    all.push(entry);
  }
  return all.concat(first.slice(at));
}

/** The saved entries under the ids that their copies have here. A copy that is not here gets a free id. */
function underIdsOf(own: ReviewerPart, saved: ReviewerPart): Pick<ReviewerPart, "results" | "copies"> {
  const noted = Object.keys(saved.results)
    .map((id) => copyOf(id, saved.copies))
    .filter(isDefined);
  const idOf = idGiver(own.copies, [saved.copies], noted);
  const copies = { ...own.copies, ...Object.fromEntries(noted.map((copy) => [idOf(copy), copy])) };
  const idHere = idTranslator(copies);
  const results = Object.entries(saved.results).flatMap(([savedId, history]) => {
    const id = idHere(savedId, saved.copies);
    return id ? [[id, history] as const] : [];
  });
  return { copies, results: Object.fromEntries(results) };
}
