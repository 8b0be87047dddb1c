import { FlaskConical, ShieldCheck, WifiOff, X } from "lucide-react";
import type { ReactNode } from "react";
import { TOOL } from "../../base/tool.ts";
import { ManualButton } from "../manual/Manual.tsx";
import { SaveReviewDialog } from "../review/ExportDialogs.tsx";
import { ExportMenu } from "../review/ExportMenu.tsx";
import { RulebookDialog } from "../rules/RulebookDialog.tsx";
import { ALL_SAMPLES } from "../samples/samples.ts";
import { SealDialog } from "../seal/SealDialog.tsx";
import { AboutDialog } from "../self-test/AboutDialog.tsx";
import { closeDialog, showDialog } from "../store/dialog.ts";
import { clearInputs, closeSample } from "../store/inputs.ts";
import { activeInputs, hasUnsavedNotes, useStore } from "../store/store.ts";
import { Button, IconButton, MenuButton, Modal } from "../ui/index.ts";
import { browse, FileInputs } from "./FileInputs.tsx";
import { OpenInputs } from "./OpenInputs.tsx";
import { PasteEvidenceDialog } from "./PasteEvidenceDialog.tsx";

function closeEverything(): void {
  if (hasUnsavedNotes(useStore.getState())) showDialog(<ClearDialog />);
  else clearInputs();
}

export function Header(): ReactNode {
  return (
    <header className="app-header row">
      <h1 className="row" title={`Version ${TOOL.version}, build ${TOOL.build}`}>
        <ShieldCheck /> CaseVerify
      </h1>
      <MenuButton
        label="Open"
        choices={[
          { label: "Evidence files…", action: () => browse("evidence-input") },
          { label: "A folder of evidence…", action: () => browse("evidence-folder-input") },
          { label: "Pasted evidence…", action: () => showDialog(<PasteEvidenceDialog />) },
          { label: "A saved review…", action: () => browse("evidence-input") },
          { label: "Close everything", action: closeEverything },
        ]}
      />
      <OpenInputs />
      <span className="grow" />
      <SampleNotice />
      <OfflineNote />
      <ManualButton />
      <MenuButton
        label="Samples"
        choices={ALL_SAMPLES.map(({ title, open }) => ({ label: title, action: open }))}
      />
      <MenuButton
        label="Tools"
        choices={[
          { label: "Write or edit a rulebook…", action: () => showDialog(<RulebookDialog />) },
          { label: "Seal…", action: () => showDialog(<SealDialog files={[]} />) },
          { label: "About and self-test", action: () => showDialog(<AboutDialog />) },
        ]}
      />
      <ExportMenu />
      <FileInputs />
    </header>
  );
}

function SampleNotice(): ReactNode {
  const title = useStore(({ sample }) => sample?.title);
  return (
    title && (
      <section
        className="sample-notice row"
        aria-label="Sample"
        title="Invented data with trust of its own. Your own files are untouched."
      >
        <FlaskConical /> <strong className="clipped">Sample: {title}</strong>
        <IconButton icon={X} label="Close the sample" onClick={closeSample} />
      </section>
    )
  );
}

/** It is said before any evidence is opened, when it matters most. */
function OfflineNote(): ReactNode {
  const isEmpty = useStore((state) => activeInputs(state).evidence.length === 0);
  return (
    isEmpty && (
      <span
        className="offline row"
        title="This page cannot make a network request, and stores nothing in the browser."
      >
        <WifiOff /> Works offline. Nothing leaves this page.
      </span>
    )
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
        <Button className="primary" onClick={() => showDialog(<SaveReviewDialog />)}>
          Save the review…
        </Button>
      </div>
    </Modal>
  );
}
