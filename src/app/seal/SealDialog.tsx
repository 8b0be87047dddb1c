import type { ReactNode } from "react";
import type { PageFile } from "../engine/page-inputs.ts";
import { ProfileSelect } from "../profiles/ProfileSelect.tsx";
import { Entry } from "../shell/Entry.tsx";
import { pickedFiles } from "../shell/picking.ts";
import { showDialog } from "../store/dialog.ts";
import { addToSeal } from "../store/inputs.ts";
import { useProfiles } from "../trust/use-profiles.ts";
import { Button, FileButton, keyed, Modal, Text, TextField } from "../ui/index.ts";
import { DocumentChoices } from "./DocumentChoices.tsx";
import { MappingEditor } from "./MappingEditor.tsx";
import { SealedCases } from "./SealedCases.tsx";
import { useSealing } from "./use-sealing.ts";

export function SealDialog({ files }: { files: readonly PageFile[] }): ReactNode {
  const profiles = useProfiles();
  const {
    profile,
    caseId,
    steps,
    tasks,
    spareFiles,
    events,
    documents,
    outcome,
    holdsWork,
    saveMapping,
    choose,
    seal,
  } = useSealing(files, profiles);
  const failures = typeof outcome === "string" ? [outcome] : (outcome?.conflicts ?? []);
  return (
    <Modal title="Seal a case" wide holdsWork={holdsWork}>
      <p className="muted">
        Drop or choose each organization's log or draft, which are merged and split by case. Or give a capture
        (HAR), which needs a mapping only if its messages carry no case metadata. Add any documents, such as
        an invoice.
      </p>
      <ul className="plain">
        {files.map((file) => (
          <Entry
            key={file.id}
            label={file.name}
            onRemove={() => showDialog({ name: "seal", files: files.filter((other) => other !== file) })}
          />
        ))}
      </ul>
      <div className="row wrap bottom">
        <FileButton testId="seal-input" onFiles={(chosen) => addToSeal(pickedFiles(chosen))}>
          Choose files
        </FileButton>
        <ProfileSelect
          label="Seal under"
          profiles={profiles}
          value={profile}
          onChange={(chosen) => choose({ profile: chosen })}
        />
        {tasks?.some((task) => task.caseId === undefined) && (
          <TextField label="Case id" value={caseId} onChange={(typed) => choose({ caseId: typed })} />
        )}
      </div>
      {tasks && (
        <MappingEditor
          steps={steps}
          tasks={tasks}
          types={profile.types}
          onChange={(changed) => choose({ steps: changed })}
        />
      )}
      <DocumentChoices
        files={spareFiles}
        events={events}
        chosen={documents}
        onChange={(chosen) => choose({ documents: chosen })}
      />
      <div className="row end">
        {tasks && <Button onClick={saveMapping}>Save the mapping</Button>}
        <Button className="primary" disabled={files.length === 0} onClick={seal}>
          Seal
        </Button>
      </div>
      {keyed(failures, String).map(([key, failure]) => (
        <p key={key} className="callout bad" role="alert">
          <Text>{failure}</Text>
        </p>
      ))}
      {typeof outcome === "object" && <SealedCases cases={outcome.cases} />}
    </Modal>
  );
}
