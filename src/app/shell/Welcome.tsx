import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { TOOL } from "../../base/tool.ts";
import { SampleList } from "../samples/SampleList.tsx";
import { showDialog } from "../store/dialog.ts";
import { Button } from "../ui/index.ts";
import { browse } from "./FileInputs.tsx";
import { PasteEvidenceDialog } from "./PasteEvidenceDialog.tsx";

export function Welcome(): ReactNode {
  return (
    <div className="welcome column">
      <div>
        <h2>Does the evidence support the claim?</h2>
        <p className="lead">
          CaseVerify checks the record that agents of several organizations kept of one case: that it is
          unchanged since it was sealed, that every required step leads to the claim, and that its values
          agree by your rules. If not, it shows where it breaks.
        </p>
      </div>
      <div className="drop-zone column">
        <FileUp className="large" />
        <strong>Drop a case bundle anywhere on this page</strong>
        <span className="muted">
          One file or many, a folder, a ZIP, captured A2A traffic, message receipts, Task Evidence or a saved
          review
        </span>
        <div className="row">
          <Button className="primary" onClick={() => browse("evidence-input")}>
            Choose files
          </Button>
          <Button onClick={() => browse("evidence-folder-input")}>Choose a folder</Button>
          <Button onClick={() => showDialog(<PasteEvidenceDialog />)}>Paste text</Button>
        </div>
      </div>
      <SampleList />
      <p className="muted small">
        Version {TOOL.version}, build {TOOL.build}
      </p>
    </div>
  );
}
