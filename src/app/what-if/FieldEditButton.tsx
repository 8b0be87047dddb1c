import { Pencil } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import { visible } from "../../base/text.ts";
import type { Field } from "../../views/inspection.ts";
import { addEdit } from "../store/simulation.ts";
import { useUnsavedWork } from "../store/unsaved-work.ts";
import { focusOnArrival } from "../ui/focus.ts";
import { Modal } from "../ui/Modal.tsx";
import { Problem } from "../ui/Problem.tsx";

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
      <button
        type="button"
        className="icon what-if"
        aria-label={`Change ${name}`}
        onClick={() => setEditing(true)}
      >
        <Pencil />
      </button>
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
  const [problem, setProblem] = useState<string>();
  const apply = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const refusal = await addEdit({
      kind: "set",
      key: elementKey,
      section,
      path: field.path,
      json: field.isString ? JSON.stringify(text) : text,
    });
    if (refusal) setProblem(refusal);
    else onClose();
  };
  return (
    <Modal title={`Change ${name} on the copy`} onClose={onClose} holdsWork={changed}>
      <form className="stack" onSubmit={apply}>
        <label className="field">
          {field.isString ? "New text" : "New value, as JSON"}
          <input
            className="mono"
            ref={focusOnArrival}
            value={text}
            spellCheck={false}
            autoComplete="off"
            onChange={({ target }) => setText(target.value)}
          />
        </label>
        <Problem message={problem} />
        <div className="row end">
          <button type="submit" className="primary">
            Change the copy
          </button>
        </div>
      </form>
    </Modal>
  );
}
