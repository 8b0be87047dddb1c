import { Pencil, Scissors, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { inSentence, visible } from "../../base/text.ts";
import type { Edit } from "../../evidence/case/index.ts";
import type { Fact } from "../../views/facts.ts";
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

/** Alters a sealed field, as a forger would. */
export function FieldEditButton({ elementKey, section, field }: Props): ReactNode {
  const name = visible(field.path.join("."));
  return (
    <Pencilled
      field={field}
      words={{ button: `Change ${name}`, title: `Change ${name} on the copy`, submit: "Change the copy" }}
      editFor={(json) => ({ kind: "set", key: elementKey, section, path: field.path, json })}
    />
  );
}

interface SupposeProps {
  fact: Fact;
  origin: { key: string; content: number };
}

/** Asks what the decision would be if the case had been sealed with another value. */
export function SupposeButton({ fact, origin: { key, content } }: SupposeProps): ReactNode {
  const question = `What if ${visible(inSentence(fact.label))} were different?`;
  return (
    <Pencilled
      field={fact}
      words={{ button: question, title: question, submit: "Decide as if it were sealed so" }}
      editFor={(json) => ({ kind: "suppose", key, content, path: fact.path, json })}
    />
  );
}

interface Editable {
  field: Omit<Field, "children">;
  words: Record<"button" | "title" | "submit", string>;
  editFor: (json: string) => Edit;
}

function Pencilled(props: Editable): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <>
      <IconButton
        icon={Pencil}
        label={props.words.button}
        className="what-if"
        onClick={() => setEditing(true)}
      />
      {editing && <FieldEditor {...props} onClose={() => setEditing(false)} />}
    </>
  );
}

function FieldEditor({ field, words, editFor, onClose }: Editable & { onClose: () => void }): ReactNode {
  const initial = field.abridged ? "" : (field.value ?? "");
  const [text, setText] = useState(initial);
  const changed = text !== initial;
  useEffect(() => {
    useUnsavedWork.setState({ typingEdit: changed });
    return (): void => useUnsavedWork.setState({ typingEdit: false });
  }, [changed]);
  const apply = async (): Promise<void> => {
    const refusal = await addEdit(editFor(field.isString ? JSON.stringify(text) : text));
    if (refusal) throw new Error(refusal);
    onClose();
  };
  return (
    <FormDialog
      title={words.title}
      onClose={onClose}
      holdsWork={changed}
      submitLabel={words.submit}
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
