import { type ReactNode, useState } from "react";
import { toUtf8 } from "../../base/text.ts";
import { looksLikeHmacKey } from "../../intake/hmac-key.ts";
import { closeAndApply, closeDialog } from "../store/dialog.ts";
import { giveAs } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { Button, Modal } from "../ui/index.ts";
import { RootFields } from "./RootForm.tsx";

export function PasteRootDialog({ initialText = "" }: { initialText?: string }): ReactNode {
  const [text, setText] = useState(initialText);
  const receiptsAreOpen = useStore((state) => summaryIn(state)?.rows.some(({ kind }) => kind === "receipts"));
  const giveAsKey = (): void =>
    closeAndApply(() => giveAs({ kind: "hmac-key" }, new File([text], "pasted HMAC key")));
  return (
    <Modal title="Paste a root" wide holdsWork={text !== initialText}>
      {receiptsAreOpen && looksLikeHmacKey(toUtf8(text)) && (
        <div className="callout open row spread">
          <p className="grow">
            An HMAC key looks just like a root. A root goes into the report, and a key never does.
          </p>
          <Button onClick={giveAsKey}>Use it as the HMAC key</Button>
        </div>
      )}
      <p className="muted">
        Paste one root, or cells from a spreadsheet with the columns case id, root and, if needed, profile.
      </p>
      <RootFields text={text} onChange={setText} onDone={closeDialog} />
    </Modal>
  );
}
