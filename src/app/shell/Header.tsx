import { ShieldCheck, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { TOOL } from "../../base/tool.ts";
import { ExportMenu } from "../review/ExportMenu.tsx";
import { SAMPLE_GROUPS } from "../samples/samples.ts";
import { showDialog } from "../store/dialog.ts";
import { clearInputs } from "../store/inputs.ts";
import { useStore } from "../store/store.ts";
import { Button, MenuButton } from "../ui/index.ts";
import { browse, FileInputs } from "./FileInputs.tsx";

function closeEverything(): void {
  if (useStore.getState().unsaved) showDialog({ name: "clear" });
  else clearInputs();
}

export function Header(): ReactNode {
  return (
    <header className="app-header row wrap">
      <h1 title={`Version ${TOOL.version}, build ${TOOL.build}`}>
        <ShieldCheck /> CaseVerify
      </h1>
      <MenuButton
        label="Open"
        choices={[
          { label: "Evidence files…", action: () => browse("evidence-input") },
          { label: "A folder of evidence…", action: () => browse("evidence-folder-input") },
          { label: "Pasted evidence…", action: () => showDialog({ name: "paste-evidence" }) },
          { label: "A saved review…", action: () => browse("evidence-input") },
          { label: "Close everything", action: closeEverything },
        ]}
      />
      <MenuButton
        label="Samples"
        choices={SAMPLE_GROUPS.flatMap(({ samples }) => samples).map(({ title, open }) => ({
          label: title,
          action: open,
        }))}
      />
      <MenuButton
        label="Tools"
        choices={[{ label: "Write or edit a rulebook…", action: () => showDialog({ name: "rulebook" }) }]}
      />
      <Button className="quiet" onClick={() => showDialog({ name: "seal", files: [] })}>
        Seal…
      </Button>
      <Button className="quiet" onClick={() => showDialog({ name: "about" })}>
        About and self-test
      </Button>
      <span
        className="offline row"
        title="This page cannot make a network request, and stores nothing in the browser."
      >
        <WifiOff /> Works offline. Nothing leaves this page.
      </span>
      <ExportMenu />
      <FileInputs />
    </header>
  );
}
