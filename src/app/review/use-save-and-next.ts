import { type RefCallback, useRef } from "react";
import type { Row, Summary } from "../engine/summary.ts";
import { useQueueIds } from "../queue/view.ts";
import { draftKey } from "../store/drafts.ts";
import { recordDraft } from "../store/review.ts";
import { openResult } from "../store/selection.ts";
import { announce } from "../store/store.ts";
import { useListener } from "../ui/index.ts";

interface SaveAndNext {
  saveAndNext: () => void;
  hasQueue: boolean;
  /** For the field that takes the focus in the next case, so that a queue can be worked from the keyboard. */
  firstField: RefCallback<HTMLElement>;
}

export function isSaveKey({ key, ctrlKey, metaKey, repeat }: KeyboardEvent): boolean {
  return key === "Enter" && (ctrlKey || metaKey) && !repeat;
}

let isStepping = false;

function firstField(group: HTMLElement | null): void {
  if (!group || !isStepping) return;
  isStepping = false;
  (group.querySelector<HTMLElement>("input:checked") ?? group.querySelector("input"))?.focus();
}

/** The next result is the next in the queue as it is sorted and filtered. After the last comes the queue itself. */
export function useSaveAndNext(row: Row, summary: Summary, canSave: boolean): SaveAndNext {
  const ids = useQueueIds(summary);
  const hasQueue = summary.rows.length > 1;
  // Once decided, this result may leave a filtered queue. What followed it is then in its place.
  const place = useRef({ id: row.id, index: 0 });
  const index = ids.indexOf(row.id);
  if (index >= 0 || place.current.id !== row.id) place.current = { id: row.id, index: Math.max(index, 0) };
  const next = ids[index >= 0 ? index + 1 : place.current.index];
  const step = (): void => {
    isStepping = next !== undefined;
    openResult(next);
    if (next === undefined) announce("That was the last result in the queue as it is shown.");
  };
  const saveAndNext = (): void => recordDraft(draftKey(row.id), row, hasQueue ? step : undefined);
  useListener(window, "keydown", (event) => {
    if (!isSaveKey(event) || !canSave || event.defaultPrevented || document.querySelector("[role=dialog]"))
      return;
    event.preventDefault();
    saveAndNext();
  });
  return { saveAndNext, hasQueue, firstField };
}
