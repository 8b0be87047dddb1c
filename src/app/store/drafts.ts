// What a reviewer has typed or chosen, and not yet recorded.

import { unique } from "../../base/collections.ts";
import { listOf } from "../../base/text.ts";
import type { Summary } from "../engine/summary.ts";
import { type Draft, rowThatWas, rowWithId, type State, summaryIn, useStore } from "./store.ts";

const RESULTS_NAMED = 5;

/** A result has one draft for its Review pane, and one for each element that is being annotated. */
export function draftKey(resultId: string, elementKey?: string): string {
  return JSON.stringify([resultId, elementKey]);
}

function partsOf(key: string): [resultId: string, elementKey: string | null] {
  return JSON.parse(key);
}

/** A draft stays when the reviewer looks at something else. One that says nothing is dropped. */
export function changeDraft(key: string, change: Draft | undefined): void {
  useStore.setState(({ drafts: { [key]: before, ...others } }) => {
    const draft = change && { ...before, ...change };
    const holdsWork = draft?.note || draft?.disposition || draft?.about || draft?.reference !== undefined;
    return { drafts: draft && holdsWork ? { ...others, [key]: draft } : others };
  });
}

/** A draft follows a case that gets another id, as it does when a wrong document is added. */
export function draftsAfterRun(summary: Summary, { drafts }: State): State["drafts"] {
  const moved = { ...drafts };
  for (const [key, draft] of Object.entries(drafts)) {
    const [id, element] = partsOf(key);
    const newKey = draftKey(rowThatWas(summary, id)?.id ?? id, element ?? undefined);
    if (newKey in moved) continue;
    delete moved[key];
    moved[newKey] = draft;
  }
  return moved;
}

/** What a file on the result `onlyId`, or else on all, would lack. Undefined if it would lack nothing. */
export function describeDrafts(state: State, onlyId: string | undefined): string | undefined {
  const summary = summaryIn(state);
  const only = summary && rowWithId(summary, onlyId);
  const names = Object.keys(state.drafts)
    .map((key) => summary && rowWithId(summary, partsOf(key)[0]))
    .filter((row) => !only || row?.subject === only.subject || row?.parent === only.id)
    .map((row) => row?.subject ?? "a case that is closed");
  if (names.length === 0) return undefined;
  return `what you began and did not save on ${listOf(unique(names), RESULTS_NAMED)}`;
}
