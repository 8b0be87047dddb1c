// Tracks filled-in forms and what-if edits, so that the page can ask before it discards them.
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

/** Asks before running `proceed` if work is at stake, and otherwise runs it at once. `loss` says what would be lost. */
export function askIf(atStake: boolean, loss: string, proceed: () => void): void {
  if (atStake) useUnsavedWork.setState({ question: { loss, discard: proceed } });
  else proceed();
}

export function closeQuestion(): void {
  useUnsavedWork.setState({ question: undefined });
}

/** Wraps a change of the inputs or of the open result. Either ends a what-if, so this asks first if it has edits. */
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
