import { type ReactNode, useEffect } from "react";
import { NameQuestion } from "./review/NameQuestion.tsx";
import { DiscardQuestion } from "./shell/DiscardQuestion.tsx";
import { DropAndPaste } from "./shell/DropAndPaste.tsx";
import { Header } from "./shell/Header.tsx";
import { Main } from "./shell/Main.tsx";
import { useDialog } from "./store/dialog.ts";
import { activeInputs, announce, hasUnsavedNotes, useStore } from "./store/store.ts";
import { useUnsavedWork } from "./store/unsaved-work.ts";
import { TrustPanel } from "./trust/TrustPanel.tsx";
import { PaneBoundary, Text, useListener } from "./ui/index.ts";

const TOAST_MS = 5000;

export function App(): ReactNode {
  useListener(window, "beforeunload", warnIfUnsaved);
  const dialog = useDialog(({ open }) => open);
  const isEmpty = useStore((state) => activeInputs(state).evidence.length === 0);
  return (
    <div className="app">
      <Header />
      {isEmpty && (
        <aside className="sidebar input-list" aria-label="Trust">
          <PaneBoundary>
            <TrustPanel />
          </PaneBoundary>
        </aside>
      )}
      <Main />
      <PaneBoundary>
        {dialog}
        <NameQuestion />
        <DiscardQuestion />
      </PaneBoundary>
      <DropAndPaste />
      <Toast />
    </div>
  );
}

function warnIfUnsaved(event: BeforeUnloadEvent): void {
  const state = useStore.getState();
  if (hasUnsavedNotes(state) || state.simulation?.edits.length || useUnsavedWork.getState().forms.length > 0)
    event.preventDefault();
}

function Toast(): ReactNode {
  const toast = useStore((state) => state.toast);
  useEffect(() => {
    const timer = toast && setTimeout(() => announce(undefined), TOAST_MS);
    return (): void => clearTimeout(timer);
  }, [toast]);
  return (
    <div role="status">
      {toast && (
        <Text as="p" className="toast">
          {toast}
        </Text>
      )}
    </div>
  );
}
