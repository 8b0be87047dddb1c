import { type ReactNode, useState } from "react";
import { closeAndApply } from "../store/dialog.ts";
import { addEvidence } from "../store/inputs.ts";
import { FormDialog, TextArea } from "../ui/index.ts";
import { pickedText } from "./picking.ts";

export function PasteEvidenceDialog(): ReactNode {
  const [text, setText] = useState("");
  const verify = (): void => closeAndApply(() => addEvidence([pickedText("pasted text", text)]));
  return (
    <FormDialog
      title="Paste evidence"
      wide
      holdsWork={text.trim() !== ""}
      submitLabel="Verify"
      canSubmit={text.trim() !== ""}
      onSubmit={verify}
    >
      <TextArea label="The text of a bundle" className="mono" rows={12} value={text} onChange={setText} />
    </FormDialog>
  );
}
