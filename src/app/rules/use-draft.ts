import { useMemo, useState } from "react";
import {
  type Draft,
  draftOf,
  EMPTY_DRAFT,
  type Versions,
  versioned,
  writeDraft,
} from "../../evidence/case/authoring/index.ts";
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
  /** The version that `text` states. */
  version: string;
  isUnsaved: boolean;
  change: (draft: Draft) => void;
  undo: (() => void) | undefined;
  markSaved: () => void;
}

interface Step {
  draft: Draft;
  /** The field that was typed in. All that is typed there in one go is one step to undo. */
  field?: Element;
}

const STEPS_KEPT = 500;

export function useDraft(opened: Opened): DraftState {
  const [history, setHistory] = useState<Step[]>([{ draft: opened.draft }]);
  const last = history.at(-1) as Step;
  const { draft } = last;
  const unchanged = useMemo(() => writeDraft(opened.draft), [opened]);
  const [saved, setSaved] = useState<Versions>(
    new Map(opened.text ? [[opened.draft.version, unchanged]] : []),
  );
  const { version, written } = useMemo(() => versioned(draft, saved), [draft, saved]);
  return {
    draft,
    text: written === unchanged ? (opened.text ?? written) : written,
    version,
    isUnsaved: written !== unchanged && !saved.has(version),
    change(next: Draft): void {
      const field = document.activeElement?.matches("input:not([type])") ? document.activeElement : undefined;
      const earlier = field && field === last.field ? history.slice(0, -1) : history.slice(-STEPS_KEPT);
      setHistory([...earlier, { draft: next, field }]);
    },
    undo: history.length > 1 ? (): void => setHistory(history.slice(0, -1)) : undefined,
    markSaved: (): void => setSaved(new Map(saved).set(version, written)),
  };
}
