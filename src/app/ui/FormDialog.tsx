import { type ComponentProps, type FormEvent, type ReactNode, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import { Button } from "./Button.tsx";
import { Modal } from "./Modal.tsx";
import { Problem } from "./Text.tsx";

interface Props extends ComponentProps<typeof Modal> {
  submitLabel: string;
  canSubmit?: boolean;
  /** If this throws, the error's message is shown below the fields. */
  onSubmit: () => void | Promise<void>;
}

/** A dialog with fields and one button that submits them. */
export function FormDialog({
  submitLabel,
  canSubmit = true,
  onSubmit,
  children,
  ...modal
}: Props): ReactNode {
  const [problem, setProblem] = useState<string>();
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    try {
      await onSubmit();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <Modal {...modal}>
      <form className="stack" onSubmit={submit}>
        {children}
        <Problem message={problem} />
        <div className="row end">
          <Button type="submit" className="primary" disabled={!canSubmit}>
            {submitLabel}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
