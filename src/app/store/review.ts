// The reviewer's own part. It outlives any change of input, and even the closing of a file.
import { merged, notesOn } from "../../export/reviewer.ts";
import type { CaseNotes, ReviewerPart } from "../../intake/saved-review.ts";
import type { Summary } from "../engine/summary.ts";
import { activeReviewer, type State, useStore } from "./store.ts";

const restoredFiles = new Set<string>();

export function changeReviewer(change: Partial<ReviewerPart>): void {
  const state = useStore.getState();
  const reviewer = { ...activeReviewer(state), ...change };
  useStore.setState(state.sample ? { sample: { ...state.sample, reviewer } } : { reviewer, unsaved: true });
}

export function changeNotes(resultId: string, change: Partial<CaseNotes>): void {
  const reviewer = activeReviewer(useStore.getState());
  changeReviewer({
    results: { ...reviewer.results, [resultId]: { ...notesOn(reviewer, resultId), ...change } },
  });
}

/** An empty note is removed. */
export function noteFinding(resultId: string, code: string, message: string, note: string): void {
  const { finding_notes } = notesOn(activeReviewer(useStore.getState()), resultId);
  const others = finding_notes.filter((other) => other.code !== code || other.message !== message);
  changeNotes(resultId, { finding_notes: note === "" ? others : [...others, { code, message, note }] });
}

/** Brings in a saved review's notes once, beside what has been written here. */
export function restoreNotes({ reopened }: Summary, state: State): Pick<State, "reviewer"> {
  let { reviewer } = state;
  for (const { fileId, reviewer: saved } of reopened.filter(({ fileId }) => !restoredFiles.has(fileId))) {
    restoredFiles.add(fileId);
    reviewer = merged(reviewer, saved);
  }
  return { reviewer };
}
