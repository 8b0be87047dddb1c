import { create } from "zustand";
import type { Queue } from "../../review/queue/queue.ts";
import type { PageFile } from "../engine/page-inputs.ts";
import { leavingWhatIf } from "./unsaved-work.ts";

export type OpenDialog =
  | { name: "paste-evidence" | "clear" | "html-report" | "save-review" | "notes" | "audit-inputs" }
  | { name: "trust-file" | "rulebook" | "about" }
  | { name: "queue-summary" | "queue-csv"; queue: Queue }
  | { name: "expectations"; withPolicy: boolean }
  | { name: "profiles"; digest: string | undefined }
  | { name: "disclosure"; id: string }
  | { name: "seal"; files: readonly PageFile[] }
  | { name: "paste-root"; text?: string };

export const useDialog = create<{ open: OpenDialog | undefined }>(() => ({ open: undefined }));

export function showDialog(open: OpenDialog): void {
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
