import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { TOOL } from "../../base/tool.ts";
import { SAMPLE_GROUPS } from "../samples/samples.ts";
import { showDialog } from "../store/dialog.ts";
import { Button } from "../ui/index.ts";
import { browse } from "./FileInputs.tsx";

export function Welcome(): ReactNode {
  return (
    <div className="welcome column">
      <div>
        <h2>Does the evidence support the claim?</h2>
        <p className="lead">
          CaseVerify checks the record that agents of several organizations kept of one case: that it is
          unchanged since it was sealed, and that every required step leads to the claim. If not, it shows
          where it breaks.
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
          <Button onClick={() => showDialog({ name: "paste-evidence" })}>Paste text</Button>
        </div>
      </div>
      <section className="stack">
        <h3>Or try a sample</h3>
        {SAMPLE_GROUPS.map(({ heading, samples }) => (
          <div key={heading} className="sample-group">
            <h4>{heading}</h4>
            <div className="row wrap">
              {samples.map(({ title, open }) => (
                <Button key={title} onClick={open}>
                  {title}
                </Button>
              ))}
            </div>
          </div>
        ))}
      </section>
      <p className="muted small">
        Version {TOOL.version}, build {TOOL.build}
      </p>
    </div>
  );
}
