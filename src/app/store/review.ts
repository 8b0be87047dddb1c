// Actions on the reviewer's name, dispositions and notes. These are kept when inputs change or files are closed.

import type { CaseNotes, ReviewerPart } from "../../intake/saved-review.ts";
import { adopted, afterRun, type NotesOffer, withNotes } from "../../review/notes.ts";
import { notesOn } from "../../review/reviewer.ts";
import type { Summary } from "../engine/summary.ts";
import { activeReviewer, type State, useStore } from "./store.ts";

export function changeReviewer(change: Partial<ReviewerPart>): void {
  const state = useStore.getState();
  const reviewer = { ...activeReviewer(state), ...change };
  useStore.setState(state.sample ? { sample: { ...state.sample, reviewer } } : { reviewer, unsaved: true });
}

export function changeNotes(resultId: string, change: Partial<CaseNotes>): void {
  const reviewer = activeReviewer(useStore.getState());
  changeReviewer(withNotes(reviewer, resultId, { ...notesOn(reviewer, resultId), ...change }));
}

/** An empty note is removed. */
export function noteFinding(resultId: string, code: string, message: string, note: string): void {
  const { finding_notes } = notesOn(activeReviewer(useStore.getState()), resultId);
  const others = finding_notes.filter((other) => other.code !== code || other.message !== message);
  changeNotes(resultId, { finding_notes: note === "" ? others : [...others, { code, message, note }] });
}

/** With no `winner`, the offer is set aside. */
export function answerNotes({ id, reviewer: saved }: NotesOffer, winner: "own" | "saved" | undefined): void {
  useStore.setState(({ reviewer, answered }) => ({
    reviewer: winner ? adopted(reviewer, saved, winner) : reviewer,
    answered: [...answered, id],
  }));
}

export function notesAfterRun({ copies, notesOffers }: Summary, state: State): Partial<State> {
  const { sample } = state;
  if (!sample) return afterRun(state, copies, notesOffers);
  return { sample: { ...sample, reviewer: { ...sample.reviewer, copies } } };
}
