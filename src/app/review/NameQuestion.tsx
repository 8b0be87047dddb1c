import { type ReactNode, useState } from "react";
import { NAMES_ARE_STATED } from "../../review/reviewer.ts";
import { changeReviewer, useNameQuestion } from "../store/review.ts";
import { FormDialog, focusOnArrival, TextField } from "../ui/index.ts";

/** It opens over any other dialog, when something is to be recorded and no name has been given. */
export function NameQuestion(): ReactNode {
  const proceed = useNameQuestion((state) => state.proceed);
  return proceed && <NameForm proceed={proceed} />;
}

function NameForm({ proceed }: { proceed: () => void }): ReactNode {
  const [name, setName] = useState("");
  const close = (): void => useNameQuestion.setState({ proceed: undefined });
  const submit = (): void => {
    close();
    changeReviewer({ name });
    proceed();
  };
  return (
    <FormDialog
      title="Who is reviewing?"
      onClose={close}
      submitLabel="Record it"
      canSubmit={name.trim() !== ""}
      onSubmit={submit}
    >
      <TextField label="Name to record" ref={focusOnArrival} value={name} onChange={setName} />
      <p className="muted small">Every disposition and note keeps its author. {NAMES_ARE_STATED}</p>
    </FormDialog>
  );
}
