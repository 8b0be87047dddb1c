import { type Entry, joinedHistory, newTo } from "../verify/saved-review/review-entries.ts";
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
  const results = { ...own.results };
  for (const [id, history] of Object.entries(saved.results))
    if (history.length > 0) results[id] = joinedHistory(historyOf(own, id), history);
  return { ...own, results, subjects: { ...saved.subjects, ...own.subjects } };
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
    disagreements: disagreementsIn(after, results),
    revised: results.filter(isRevised),
  };
}
