import { type ReactNode, useState } from "react";
import { DisclosureDialog } from "../disclosure/DisclosureDialog.tsx";
import { ProfileDialog } from "../profiles/ProfileDialog.tsx";
import { AuditInputsDialog } from "../protocol/AuditInputsDialog.tsx";
import { QueueCsvDialog, QueueSummaryDialog } from "../queue/QueueExportDialogs.tsx";
import { SaveReviewDialog } from "../review/ExportDialogs.tsx";
import { ReportDialog } from "../review/ReportDialog.tsx";
import { RulebookDialog } from "../rules/RulebookDialog.tsx";
import { SealDialog } from "../seal/SealDialog.tsx";
import { AboutDialog } from "../self-test/AboutDialog.tsx";
import { closeAndApply, closeDialog, showDialog, useDialog } from "../store/dialog.ts";
import { addEvidence, clearInputs } from "../store/inputs.ts";
import { ExpectationsDialog } from "../trust/ExpectationsDialog.tsx";
import { PasteRootDialog } from "../trust/PasteRootDialog.tsx";
import { TrustDialog } from "../trust/TrustDialog.tsx";
import { Button, FormDialog, Modal, TextArea } from "../ui/index.ts";
import { FileNotesDialog } from "./FileNotes.tsx";
import { pickedText } from "./picking.ts";

export function Dialogs(): ReactNode {
  const open = useDialog((state) => state.open);
  switch (open?.name) {
    case "paste-root":
      return <PasteRootDialog initialText={open.text} />;
    case "paste-evidence":
      return <PasteEvidenceDialog />;
    case "clear":
      return <ClearDialog />;
    case "html-report":
      return <ReportDialog />;
    case "queue-summary":
      return <QueueSummaryDialog queue={open.queue} />;
    case "queue-csv":
      return <QueueCsvDialog queue={open.queue} />;
    case "save-review":
      return <SaveReviewDialog />;
    case "audit-inputs":
      return <AuditInputsDialog />;
    case "seal":
      return <SealDialog files={open.files} />;
    case "trust-file":
      return <TrustDialog />;
    case "expectations":
      return <ExpectationsDialog withPolicy={open.withPolicy} />;
    case "profiles":
      return <ProfileDialog digest={open.digest} />;
    case "rulebook":
      return <RulebookDialog />;
    case "disclosure":
      return <DisclosureDialog id={open.id} />;
    case "about":
      return <AboutDialog />;
    case "notes":
      return <FileNotesDialog />;
    default:
      return null;
  }
}

function PasteEvidenceDialog(): ReactNode {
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

function ClearDialog(): ReactNode {
  const discard = (): void => {
    closeDialog();
    clearInputs();
  };
  return (
    <Modal title="Your notes are not saved">
      <p>Closing everything discards the name, dispositions and notes that you have written.</p>
      <div className="row end">
        <Button onClick={discard}>Discard them</Button>
        <Button className="primary" onClick={() => showDialog({ name: "save-review" })}>
          Save the review…
        </Button>
      </div>
    </Modal>
  );
}
