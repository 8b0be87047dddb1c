// Actions on the reviewers' record. It is kept when inputs change or files are closed.

import { create } from "zustand";
import { merged } from "../../review/merge.ts";
import { afterRun, type NotesOffer, withOpenResults } from "../../review/notes.ts";
import {
  withClaimReference,
  withDisposition,
  withDispositionOnEach,
  withNote,
  withNoteWithdrawn,
} from "../../review/record.ts";
import type { Byline, Disposition, NoteEntry } from "../../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { changeDraft, draftsAfterRun } from "./drafts.ts";
import { activeReviewer, type State, summaryIn, useStore } from "./store.ts";

/** What waits for the reviewer to give their name. */
export const useNameQuestion = create<{ proceed: (() => void) | undefined }>(() => ({ proceed: undefined }));

/** The laptop's own date, as YYYY-MM-DD. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function setReviewer(reviewer: ReviewerPart, isWork: boolean): void {
  useStore.setState(({ sample, unsaved }) =>
    sample ? { sample: { ...sample, reviewer } } : { reviewer, unsaved: unsaved || isWork },
  );
}

/** Says who is at the keyboard. Entries that are already written keep their authors. */
export function changeReviewer(change: Partial<Pick<ReviewerPart, "name" | "date">>): void {
  setReviewer({ ...activeReviewer(useStore.getState()), ...change }, false);
}

/** Whose entry it is decides what it amounts to, so this asks for the reviewer's name first if there is none. */
export function withName(proceed: () => void): void {
  if (activeReviewer(useStore.getState()).name.trim() === "")
    useNameQuestion.setState({ proceed: () => withName(proceed) });
  else proceed();
}

function write(change: (reviewer: ReviewerPart, byline: Byline) => ReviewerPart, then?: () => void): void {
  withName(() => {
    const reviewer = activeReviewer(useStore.getState());
    const changed = change(reviewer, { author: reviewer.name.trim(), date: reviewer.date || today() });
    setReviewer(changed, changed !== reviewer);
    then?.();
  });
}

/**
 * Records one disposition for each of the results. Where another reviewer's stands, it is a countersignature or
 * a dissent. `onRecorded` may run only after the reviewer was asked for their name.
 */
export function recordDisposition(
  results: readonly Pick<Row, "id" | "outcome">[],
  disposition: Disposition,
  { note = "", onRecorded }: { note?: string; onRecorded?: () => void } = {},
): void {
  write(
    (before, byline) => withDispositionOnEach(before, results, byline, { disposition, note }),
    onRecorded,
  );
}

export function withdrawNote(resultId: string, note: NoteEntry): void {
  write((reviewer, byline) => withNoteWithdrawn(reviewer, resultId, byline, note));
}

export function recordDraft(
  key: string,
  { id, outcome }: Pick<Row, "id" | "outcome">,
  then?: () => void,
): void {
  const draft = useStore.getState().drafts[key];
  if (!draft) {
    then?.();
    return;
  }
  const { reference, disposition, overrule, note = "", about } = draft;
  write(
    (before, byline) => {
      const named = reference === undefined ? before : withClaimReference(before, id, byline, reference);
      const choice = disposition && { disposition, decision: outcome, overrule };
      return withNote(choice ? withDisposition(named, id, byline, choice) : named, id, byline, note, about);
    },
    () => {
      changeDraft(key, undefined);
      then?.();
    },
  );
}

/** A merge with entries that were here before gives a record that no file holds yet. */
export function answerNotes({ id, reviewer: saved }: NotesOffer, answer: "merge" | "set-aside"): void {
  const open = summaryIn(useStore.getState())?.open ?? [];
  useStore.setState(({ reviewer, answered, unsaved }) => ({
    answered: [...answered, id],
    ...(answer === "merge" && {
      reviewer: withOpenResults(merged(reviewer, saved), open),
      unsaved: unsaved || Object.keys(reviewer.results).length > 0,
    }),
  }));
}

export function offerSeparately(reviewFileId: string): void {
  useStore.setState(({ offeredSeparately }) => ({ offeredSeparately: [...offeredSeparately, reviewFileId] }));
}

export function notesAfterRun(summary: Summary, state: State): Partial<State> {
  if (state.sample) return {};
  return { ...afterRun(state, summary.open, summary.notesOffers), drafts: draftsAfterRun(summary, state) };
}
