import type { ReactElement, ReactNode } from "react";
import type { PageFile } from "../engine/page-inputs.ts";
import { ProfileSelect } from "../profiles/ProfileSelect.tsx";
import { Entry } from "../shell/Entry.tsx";
import { pickedFiles } from "../shell/picking.ts";
import { showDialog, useDialog } from "../store/dialog.ts";
import { asBatch, type Picked } from "../store/inputs.ts";
import { Button, Checkbox, FileButton, Modal, Problem, TextField } from "../ui/index.ts";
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
  const sealing = useSealing(files);
  const { profile, caseId, steps, tasks, sealed, outcome, choose } = sealing;
  if (typeof outcome === "object")
    return <SealedCases outcome={outcome} holdsWork={sealing.holdsWork} onBack={() => choose({})} />;
  const under = typeof profile === "string" ? undefined : profile;
  return (
    <Modal title="Seal cases" wide holdsWork={sealing.holdsWork}>
      <p className="muted">
        Drop or choose each organization's log or draft, which are merged and split by case. Or give a capture
        (HAR), which needs a mapping only if its messages carry no case metadata. Add any documents, such as
        an invoice. To add records to sealed cases, give those too.
      </p>
      <ul className="bare seal-files">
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
          profiles={sealing.profiles}
          value={under}
          onChange={(chosen) => choose({ chosenProfile: chosen })}
        />
        {tasks?.some((task) => task.caseId === undefined) && (
          <TextField label="Case id" value={caseId} onChange={(typed) => choose({ caseId: typed })} />
        )}
      </div>
      {sealed && (
        <Checkbox checked={sealing.isExtending} onChange={(isExtending) => choose({ isExtending })}>
          Add what is new to the {sealed.cases > 1 ? `${sealed.cases} sealed bundles` : "sealed bundle"}, as
          the next edition
        </Checkbox>
      )}
      {tasks && under && (
        <MappingEditor
          steps={steps}
          tasks={tasks}
          types={under.types}
          onChange={(changed) => choose({ steps: changed })}
        />
      )}
      <DocumentChoices
        files={sealing.spareFiles}
        events={sealing.events}
        chosen={sealing.documents}
        onChange={(chosen) => choose({ documents: chosen })}
      />
      <div className="row end dialog-actions">
        <Problem className="grow" message={typeof profile === "string" ? profile : outcome} />
        {tasks && under && <Button onClick={sealing.saveMapping}>Save the mapping</Button>}
        <Button className="primary" disabled={!sealing.isReady} onClick={sealing.seal}>
          Seal
        </Button>
      </div>
    </Modal>
  );
}
