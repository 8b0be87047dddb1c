// Where a case stands, read from its history.

import { memoize, unique } from "../base/collections.ts";
import type {
  Disposition,
  DispositionEntry,
  Entry,
  NoteEntry,
} from "../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";

export type Status = Disposition | "disputed";

export interface Standing {
  /** "disputed" when the dispositions that stand differ. Only a reviewer's own entry ends that. */
  status: Status;
  /** The dispositions that stand, oldest first. */
  positions: DispositionEntry[];
  /** Those that came along from an earlier edition or submission, and that their authors have yet to confirm. */
  unconfirmed: DispositionEntry[];
}

const NO_ENTRIES: Entry[] = [];

/** Every entry on a result, oldest first, with those that were replaced. */
export function historyOf({ results }: Pick<ReviewerPart, "results">, resultId: string): Entry[] {
  // The id may come from a file, and be a name such as "toString".
  return (Object.hasOwn(results, resultId) && results[resultId]) || NO_ENTRIES;
}

/** The entries that no other replaces. */
export function currentIn(history: readonly Entry[]): Entry[] {
  const replaced = new Set(history.flatMap(({ replaces }) => replaces));
  return history.filter(({ id }) => !replaced.has(id));
}

export function standingOf(reviewer: ReviewerPart, resultId: string): Standing {
  return standingAfter(historyOf(reviewer, resultId));
}

/** Memoized, because a queue asks for every case's standing whenever one of them changes. */
const standingAfter: (history: readonly Entry[]) => Standing = memoize((history) => {
  const chosen = currentIn(history)
    .filter((entry) => entry.kind === "disposition")
    .filter(({ disposition }) => disposition !== "undecided");
  const positions = chosen.filter(({ written_on }) => written_on === undefined);
  const unconfirmed = chosen.filter((one) => !positions.some(({ author }) => isSameName(author, one.author)));
  const [first = "undecided", another] = unique(positions.map(({ disposition }) => disposition));
  return { status: another ? "disputed" : first, positions, unconfirmed };
});

/** The notes that stand: on the result, on its findings and on its events. */
export function notesOn(reviewer: ReviewerPart, resultId: string): NoteEntry[] {
  return currentIn(historyOf(reviewer, resultId))
    .filter((entry) => entry.kind === "note")
    .filter(({ text }) => text !== "");
}

/** Where merged reviews give different references, all of them are named. */
export function claimReferenceOf(reviewer: ReviewerPart, resultId: string): string {
  const references = currentIn(historyOf(reviewer, resultId)).flatMap((entry) =>
    entry.kind === "claim-reference" && entry.text !== "" ? entry.text : [],
  );
  return unique(references).join(" / ");
}

/** Everyone who has written an entry. */
export function authorsIn({ results }: ReviewerPart): string[] {
  return unique(Object.values(results).flatMap((history) => history.map(({ author }) => author)));
}

/** A name that is typed again tomorrow may differ in its capitals or spaces. */
export function isSameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();
  return plain(a) === plain(b);
}

export interface Disagreement {
  resultId: string;
  positions: DispositionEntry[];
}

export function disagreementsIn(
  reviewer: ReviewerPart,
  resultIds: readonly string[] = Object.keys(reviewer.results),
): Disagreement[] {
  return resultIds.flatMap((resultId) => {
    const { status, positions } = standingOf(reviewer, resultId);
    return status === "disputed" ? { resultId, positions } : [];
  });
}
