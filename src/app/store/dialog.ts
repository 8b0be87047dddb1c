import type { ReactElement } from "react";
import { create } from "zustand";
import { leavingWhatIf } from "./unsaved-work.ts";

export const useDialog = create<{ open: ReactElement | undefined }>(() => ({ open: undefined }));

export function showDialog(open: ReactElement): void {
  useDialog.setState({ open });
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}

/** Closes the dialog and changes the inputs, or does neither if the reviewer would rather keep a what-if. */
export function closeAndApply(apply: () => void): void {
  leavingWhatIf(() => {
    closeDialog();
    apply();
  });
}
