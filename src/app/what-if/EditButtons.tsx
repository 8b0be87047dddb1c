import { Pencil, Scissors, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import { visible } from "../../base/text.ts";
import type { Field, Inspection } from "../../views/inspection.ts";
import { addEdit } from "../store/simulation.ts";
import { announce } from "../store/store.ts";
import { useUnsavedWork } from "../store/unsaved-work.ts";
import { Button, FormDialog, focusOnArrival, IconButton, TextField } from "../ui/index.ts";

export function ElementEdits({ inspection: { kind, key } }: { inspection: Inspection }): ReactNode {
  if (kind === "ghost") return null;
  const isLink = kind === "edge";
  return (
    <Button
      className="what-if"
      onClick={() => addEdit({ kind: isLink ? "cut" : "remove", key }).then(announce)}
    >
      {isLink ? <Scissors /> : <Trash2 />} {isLink ? "Cut this link" : "Remove this event"}
    </Button>
  );
}

interface Props {
  elementKey: string;
  section: string;
  field: Field;
}

export function FieldEditButton(props: Props): ReactNode {
  const [editing, setEditing] = useState(false);
  const name = visible(props.field.path.join("."));
  return (
    <>
      <IconButton
        icon={Pencil}
        label={`Change ${name}`}
        className="what-if"
        onClick={() => setEditing(true)}
      />
      {editing && <FieldEditor {...props} name={name} onClose={() => setEditing(false)} />}
    </>
  );
}

function FieldEditor({
  elementKey,
  section,
  field,
  name,
  onClose,
}: Props & { name: string; onClose: () => void }): ReactNode {
  const initial = field.abridged ? "" : (field.value ?? "");
  const [text, setText] = useState(initial);
  const changed = text !== initial;
  useEffect(() => {
    useUnsavedWork.setState({ typingEdit: changed });
    return (): void => useUnsavedWork.setState({ typingEdit: false });
  }, [changed]);
  const apply = async (): Promise<void> => {
    const refusal = await addEdit({
      kind: "set",
      key: elementKey,
      section,
      path: field.path,
      json: field.isString ? JSON.stringify(text) : text,
    });
    if (refusal) throw new Error(refusal);
    onClose();
  };
  return (
    <FormDialog
      title={`Change ${name} on the copy`}
      onClose={onClose}
      holdsWork={changed}
      submitLabel="Change the copy"
      onSubmit={apply}
    >
      <TextField
        label={field.isString ? "New text" : "New value, as JSON"}
        className="mono"
        ref={focusOnArrival}
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}
