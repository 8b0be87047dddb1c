import { type ReactNode, useEffect, useState } from "react";
import { showDialog, useDialog } from "../store/dialog.ts";
import { addEvidence, addToSeal } from "../store/inputs.ts";
import { droppedFiles, pickedFiles, pickedText } from "./picking.ts";

/** Files dropped or pasted anywhere are opened as evidence, so that nothing is trusted by accident. */
export function DropAndPaste(): ReactNode {
  const sealing = useDialog(({ open }) => open?.name === "seal");
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    onFiles("dragenter", () => setDepth((entered) => entered + 1));
    onFiles("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    onFiles("dragover", (transfer) => Object.assign(transfer, { dropEffect: "copy" }));
    onFiles("drop", (transfer) => {
      setDepth(0);
      droppedFiles(transfer).then(useDialog.getState().open?.name === "seal" ? addToSeal : addEvidence);
    });
    window.addEventListener("paste", onPaste, { signal: listening.signal });
    return (): void => listening.abort();
  }, []);
  return (
    depth > 0 && <div className="drop-veil">{sealing ? "Drop to seal" : "Drop to open as evidence"}</div>
  );
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea, [role=dialog]")))
    return;
  // A dialog can be open while the focus is outside it. Pasting a root must not replace that dialog.
  if (useDialog.getState().open) return;
  const text = clipboardData.getData("text/plain");
  const holdsRoots = !/^\s*[{[]/.test(text) && /[0-9a-f]{64}/i.test(text.replace(/[ \r\n]/g, ""));
  // Excel puts a picture of the cells on the clipboard beside their text.
  if (holdsRoots) showDialog({ name: "paste-root", text });
  else if (clipboardData.files.length > 0) addEvidence(pickedFiles(clipboardData.files));
  else if (text.trim() !== "") addEvidence([pickedText("pasted text", text)]);
}
