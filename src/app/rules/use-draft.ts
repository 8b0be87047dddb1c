import { useMemo, useState } from "react";
import { type Draft, draftOf, EMPTY_DRAFT, writeDraft } from "../../evidence/case/authoring/index.ts";
import { parseJson } from "../../json/read.ts";
import { readRulebook } from "../../trust/rulebook/read.ts";
import { openCaseIn, summaryIn, useStore } from "../store/store.ts";

export interface Opened {
  draft: Draft;
  /** The file that it was read from, if any. */
  text?: string;
}

/** Throws an input error for a file that is no valid rulebook. */
export function openText(text: string): Opened {
  return { draft: draftOf(readRulebook(parseJson(text), "")), text };
}

/** It is for the profile of the case at hand, because under another an "invoice" may hold other values. */
export function newDraft(): Draft {
  const state = useStore.getState();
  const summary = summaryIn(state);
  const row = openCaseIn(state) ?? summary?.rows.find(({ kind }) => kind === "case");
  const profile = summary?.profiles.find(({ digest }) => digest === row?.profileDigest);
  if (!profile) return EMPTY_DRAFT;
  return { ...EMPTY_DRAFT, id: profile.id, title: `Rules: ${profile.title}`, profiles: [profile.id] };
}

interface DraftState {
  draft: Draft;
  /** Until it is changed this is the file as it was opened, so that its digest stays. */
  text: string;
  isUnsaved: boolean;
  change: (draft: Draft) => void;
  undo: (() => void) | undefined;
  markSaved: () => void;
}

const STEPS_KEPT = 500;

export function useDraft(opened: Opened): DraftState {
  const [history, setHistory] = useState([opened.draft]);
  const draft = history.at(-1) as Draft;
  const unchanged = useMemo(() => writeDraft(opened.draft), [opened]);
  const written = useMemo(() => writeDraft(draft), [draft]);
  const [saved, setSaved] = useState(unchanged);
  return {
    draft,
    text: written === unchanged ? (opened.text ?? written) : written,
    isUnsaved: written !== saved && written !== unchanged,
    change: (next: Draft): void => setHistory([...history.slice(-STEPS_KEPT), next]),
    undo: history.length > 1 ? (): void => setHistory(history.slice(0, -1)) : undefined,
    markSaved: (): void => setSaved(written),
  };
}
