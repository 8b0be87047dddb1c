// The reviewer's notes, as files are opened and closed. Those in a saved review are only ever offered.

import { groupBy, unique } from "../base/collections.ts";
import { editionRoots } from "../report/editions.ts";
import type { Report } from "../report/report.ts";
import type { Evidence } from "../verify/admit-evidence.ts";
import { evidenceIdOf, withoutMisfits } from "../verify/ids.ts";
import { joinedHistory } from "../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { previewOf } from "./merge.ts";
import { historyOf } from "./standing.ts";

export interface NotesOffer {
  id: string;
  source: string;
  reviewer: ReviewerPart;
}

/** The notes of each open review, and then those that were still on offer when it was saved. */
export function savedNotesIn({ reviews }: Evidence): NotesOffer[] {
  return [...reviews].flatMap(([file, { reviewer, unadopted }]) => [
    { id: file.id, source: file.name, reviewer },
    ...unadopted.notes.map((earlier, index) => ({
      id: `${file.id}/${index}`,
      source: `${file.name}/${earlier.source}`,
      reviewer: earlier.reviewer,
    })),
  ]);
}

export interface OpenResult {
  id: string;
  file: string;
  /** Those of its editions, oldest first. */
  roots: readonly string[];
}

export function openResultsIn({ results }: Report): OpenResult[] {
  return results
    .filter(({ kind, advisory }) => !(advisory && kind === "traffic"))
    .map((result) => ({
      id: result.id,
      file: result.inputs[0] ?? "",
      roots: result.kind === "case" ? editionRoots(result) : [],
    }));
}

/**
 * Remembers what the open results are. Each also gets the entries on its earlier editions, and those on a closed
 * submission of its bundle with other documents.
 */
export function withOpenResults(reviewer: ReviewerPart, open: readonly OpenResult[]): ReviewerPart {
  const subjects = {
    ...limitedTo(reviewer, () => true).subjects,
    ...Object.fromEntries(open.map(({ id, file, roots }) => [id, { file, root: roots.at(-1) }])),
  };
  const byRoot = groupBy(Object.keys(reviewer.results), (id) => subjects[id]?.root);
  const openIds = new Set(open.map(({ id }) => id));
  const closed = groupBy(
    Object.keys(reviewer.results).filter((id) => !openIds.has(id)),
    withoutMisfits,
  );
  const results = { ...reviewer.results };
  for (const { id, roots } of open) {
    const bring = (from: string, subject: string): void => {
      const entries = historyOf(reviewer, from).map((entry) => ({
        ...entry,
        written_on: entry.written_on ?? subject,
      }));
      if (entries.length > 0) results[id] = joinedHistory(historyOf({ results }, id), entries);
    };
    for (const [index, root] of roots.slice(0, -1).entries())
      for (const earlier of byRoot.get(root) ?? []) bring(earlier, `edition ${index + 1}`);
    for (const earlier of closed.get(withoutMisfits(id)) ?? []) bring(earlier, "an earlier submission");
  }
  return { ...reviewer, results, subjects };
}

/** Only the entries on some evidence: others may be about another patient. */
export function limitedTo(reviewer: ReviewerPart, isWanted: (evidenceId: string) => boolean): ReviewerPart {
  const kept = <T>(byId: Record<string, T>): Record<string, T> =>
    Object.fromEntries(
      Object.entries(byId).filter(([id]) => historyOf(reviewer, id).length > 0 && isWanted(evidenceIdOf(id))),
    );
  return { ...reviewer, results: kept(reviewer.results), subjects: kept(reviewer.subjects) };
}

/** The files that have entries, and whose evidence is not among the `open`. */
export function notedBeyond(reviewer: ReviewerPart, open: ReadonlySet<string>): string[] {
  const { results, subjects } = limitedTo(reviewer, (id) => !open.has(id));
  return unique(Object.keys(results).map((id) => subjects[id]?.file || "a file"));
}

/** What is to be remembered after each run or merge: the open results, and which offers need no answer. */
export function afterRun(
  { reviewer, answered }: Notebook,
  open: readonly OpenResult[],
  offers: readonly NotesOffer[],
): Notebook {
  const next = withOpenResults(reviewer, open);
  return {
    reviewer: next,
    answered: offers
      .filter(({ id, reviewer: saved }) => answered.includes(id) || previewOf(next, saved).added.length === 0)
      .map(({ id }) => id),
  };
}

export interface Notebook {
  reviewer: ReviewerPart;
  /** The ids of the offers that were adopted or set aside. */
  answered: readonly string[];
}
