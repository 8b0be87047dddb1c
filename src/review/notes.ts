// The reviewer's notes, as files are opened and closed. Those in a saved review are only ever offered.

import { isDefined } from "../base/collections.ts";
import type { Evidence } from "../verify/admit-evidence.ts";
import { type Copies, copyKey, copyOf, evidenceIdOf } from "../verify/copies.ts";
import type { Copy, ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { previewOf } from "./merge.ts";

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

/** A closed copy keeps its id for as long as it has notes, so that no other copy can inherit them. */
export function withOpenCopies(reviewer: ReviewerPart, open: Copies): ReviewerPart {
  const noted = new Set(Object.keys(reviewer.results).map(evidenceIdOf));
  const kept = Object.entries(reviewer.copies).filter(([id]) => noted.has(id));
  return { ...reviewer, copies: { ...Object.fromEntries(kept), ...open } };
}

/** The evidence that has notes and is not among the `open`. */
export function notedBeyond({ results, copies }: ReviewerPart, open: ReadonlySet<string>): Copy[] {
  const noted = new Set(
    Object.entries(results).flatMap(([id, history]) => (history.length === 0 ? [] : evidenceIdOf(id))),
  );
  return [...noted]
    .filter((id) => !open.has(id))
    .map((id) => copyOf(id, copies))
    .filter(isDefined);
}

/** Only the notes on these copies: others may be about another patient. */
export function limitedTo(reviewer: ReviewerPart, wanted: readonly Copy[]): ReviewerPart {
  const keys = new Set(wanted.map(copyKey));
  const copies = Object.fromEntries(
    Object.entries(reviewer.copies).filter(([, copy]) => keys.has(copyKey(copy))),
  );
  const results = Object.entries(reviewer.results).filter(([id]) => copyOf(id, copies));
  return { ...reviewer, copies, results: Object.fromEntries(results) };
}

/** What is to be remembered after each run: the open copies, and which offers need no answer. */
export function afterRun(
  { reviewer, answered }: Notebook,
  open: Copies,
  offers: readonly NotesOffer[],
): Notebook {
  const next = withOpenCopies(reviewer, open);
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
