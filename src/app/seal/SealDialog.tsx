import type { ReactElement, ReactNode } from "react";
import type { PageFile } from "../engine/page-inputs.ts";
import { ProfileSelect } from "../profiles/ProfileSelect.tsx";
import { Entry } from "../shell/Entry.tsx";
import { pickedFiles } from "../shell/picking.ts";
import { showDialog, useDialog } from "../store/dialog.ts";
import { asBatch, type Picked } from "../store/inputs.ts";
import { useProfiles } from "../trust/use-profiles.ts";
import { Button, FileButton, keyed, Modal, Problem, TextField } from "../ui/index.ts";
import { DocumentChoices } from "./DocumentChoices.tsx";
import { MappingEditor } from "./MappingEditor.tsx";
import { SealedCases } from "./SealedCases.tsx";
import { useSealing } from "./use-sealing.ts";

interface Props {
  files: readonly PageFile[];
}

export function isSealDialog(dialog: ReactElement | undefined): dialog is ReactElement<Props> {
  return dialog?.type === SealDialog;
}

export function addToSeal(picked: readonly Picked[]): void {
  const { open } = useDialog.getState();
  showDialog(<SealDialog files={[...(isSealDialog(open) ? open.props.files : []), ...asBatch(picked)]} />);
}

export function SealDialog({ files }: Props): ReactNode {
  const profiles = useProfiles();
  const sealing = useSealing(files, profiles);
  const { profile, caseId, steps, tasks, outcome, choose } = sealing;
  const failures = typeof outcome === "string" ? [outcome] : (outcome?.conflicts ?? []);
  return (
    <Modal title="Seal a case" wide holdsWork={sealing.holdsWork}>
      <p className="muted">
        Drop or choose each organization's log or draft, which are merged and split by case. Or give a capture
        (HAR), which needs a mapping only if its messages carry no case metadata. Add any documents, such as
        an invoice.
      </p>
      <ul className="bare">
        {files.map((file) => (
          <Entry
            key={file.id}
            label={file.name}
            onRemove={() => showDialog(<SealDialog files={files.filter((other) => other !== file)} />)}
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
        files={sealing.spareFiles}
        events={sealing.events}
        chosen={sealing.documents}
        onChange={(chosen) => choose({ documents: chosen })}
      />
      <div className="row end">
        {tasks && <Button onClick={sealing.saveMapping}>Save the mapping</Button>}
        <Button className="primary" disabled={files.length === 0} onClick={sealing.seal}>
          Seal
        </Button>
      </div>
      {keyed(failures, String).map(([key, failure]) => (
        <Problem key={key} className="callout" message={failure} />
      ))}
      {typeof outcome === "object" && <SealedCases cases={outcome.cases} />}
    </Modal>
  );
}
