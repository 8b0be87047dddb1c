import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { addToSeal, isSealDialog } from "../seal/SealDialog.tsx";
import { showDialog, useDialog } from "../store/dialog.ts";
import { addEvidence } from "../store/inputs.ts";
import { PasteRootDialog } from "../trust/PasteRootDialog.tsx";
import { useListener } from "../ui/index.ts";
import { beginsWithFolder, droppedFiles, NEEDS_FOLDER_INPUT } from "./dropping.ts";
import { FolderWarning, warnOfMissingFiles } from "./FolderWarning.tsx";
import { pickedFiles, pickedText } from "./picking.ts";

/** Files dropped or pasted anywhere are opened as evidence, so that nothing is trusted by accident. */
export function DropAndPaste(): ReactNode {
  const sealing = useDialog(({ open }) => isSealDialog(open));
  const [depth, setDepth] = useState(0);
  const folderInput = useRef<HTMLInputElement>(null);
  const onDrag = async (event: DragEvent): Promise<void> => {
    const { type, target, dataTransfer: transfer } = event;
    if (!transfer?.types.includes("Files")) return;
    // The folder input gets a drop only if the browser is left to handle the drag.
    const isForInput = target === folderInput.current && (type !== "drop" || beginsWithFolder(transfer));
    if (!isForInput) event.preventDefault();
    // At once, so that the input is under the pointer before the quickest drop.
    if (type === "dragenter") flushSync(() => setDepth((entered) => entered + 1));
    else if (type === "dragleave") setDepth((entered) => Math.max(0, entered - 1));
    else if (type === "dragover") transfer.dropEffect = "copy";
    else {
      // The input has to stay in view until the browser has handled the drop.
      setTimeout(() => setDepth(0));
      const input = isForInput ? (target as HTMLInputElement) : undefined;
      const { files, partlyListed } = await droppedFiles(transfer, input);
      (sealing ? addToSeal : addEvidence)(files);
      warnOfMissingFiles(files, partlyListed);
    }
  };
  useListener(window, "dragenter", onDrag);
  useListener(window, "dragleave", onDrag);
  useListener(window, "dragover", onDrag);
  useListener(window, "drop", onDrag);
  useListener(window, "paste", onPaste);
  return (
    <>
      <div className="drop-target" hidden={depth === 0} data-react-aria-top-layer>
        {depth > 0 && (
          <div className="drop-veil">{sealing ? "Drop to seal" : "Drop to open as evidence"}</div>
        )}
        {NEEDS_FOLDER_INPUT && (
          <input
            ref={folderInput}
            type="file"
            multiple
            aria-label="A dropped folder"
            {...{ webkitdirectory: "" }}
          />
        )}
      </div>
      <FolderWarning />
    </>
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
  if (holdsRoots) showDialog(<PasteRootDialog initialText={text} />);
  else if (clipboardData.files.length > 0) addEvidence(pickedFiles(clipboardData.files));
  else if (text.trim() !== "") addEvidence([pickedText("pasted text", text)]);
}
