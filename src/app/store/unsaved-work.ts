// Work that exists only on the page: a form that was filled in, or a what-if. None goes without asking.
import { create } from "zustand";
import { useStore } from "./store.ts";

interface UnsavedWork {
  /** The titles of the open dialogs that hold unsaved entries. */
  forms: readonly string[];
  /** A value is being typed for the what-if, and is not yet one of its edits. */
  typingEdit: boolean;
  question: { loss: string; discard: () => void } | undefined;
}

export const useUnsavedWork = create<UnsavedWork>(() => ({
  forms: [],
  typingEdit: false,
  question: undefined,
}));

/** Returns the function that takes the form off the list again. */
export function listUnsavedForm(title: string): () => void {
  useUnsavedWork.setState(({ forms }) => ({ forms: [...forms, title] }));
  return (): void =>
    useUnsavedWork.setState(({ forms }) => ({ forms: forms.filter((other) => other !== title) }));
}

/** `loss` is a sentence that says what would go. With nothing at stake, `proceed` runs at once. */
export function askIf(atStake: boolean, loss: string, proceed: () => void): void {
  if (atStake) useUnsavedWork.setState({ question: { loss, discard: proceed } });
  else proceed();
}

export function closeQuestion(): void {
  useUnsavedWork.setState({ question: undefined });
}

/** A what-if is a copy of one result under one set of inputs, so it cannot outlive either. */
export function leavingWhatIf(proceed: () => void): void {
  const atStake =
    Boolean(useStore.getState().simulation?.edits.length) || useUnsavedWork.getState().typingEdit;
  askIf(atStake, "This ends the what-if, and the changes that you made to its copy will be lost.", () => {
    if (atStake) {
      useStore.setState({ simulation: undefined });
      useUnsavedWork.setState({ typingEdit: false });
    }
    proceed();
  });
}
