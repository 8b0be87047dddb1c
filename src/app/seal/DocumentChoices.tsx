import type { ReactNode } from "react";
import { visible } from "../../base/text.ts";
import type { PageFile } from "../engine/page-inputs.ts";
import type { EventChoice } from "../engine/sealing.ts";
import { SelectField } from "../ui/index.ts";

interface Props {
  files: readonly PageFile[];
  events: readonly EventChoice[];
  /** By file id. */
  chosen: Readonly<Record<string, EventChoice | undefined>>;
  onChange: (chosen: Props["chosen"]) => void;
}

function keyOf(choice: EventChoice | undefined): string {
  return choice ? JSON.stringify([choice.caseId, choice.event]) : "";
}

/** Asks, for each file that is no draft and that no draft names, which event it is a document of. */
export function DocumentChoices({ files, events, chosen, onChange }: Props): ReactNode {
  if (files.length === 0 || events.length === 0) return null;
  const hasSeveralCases = events.some(({ caseId }) => caseId !== events[0]?.caseId);
  const options = events.map((choice): [string, string] => [
    keyOf(choice),
    `${hasSeveralCases && choice.caseId ? `${choice.caseId}: ` : ""}${choice.event} (${choice.type})`,
  ]);
  return (
    <section className="stack tight" aria-label="Documents">
      <h3>Documents</h3>
      <p className="muted">An event can commit to a file, so that a reviewer can tell if it was changed.</p>
      {files.map(({ id, name }) => (
        <SelectField
          key={id}
          label={`Event that commits to ${visible(name)}`}
          value={keyOf(chosen[id])}
          options={[["", "None: leave the file out"], ...options]}
          onChange={(key) => onChange({ ...chosen, [id]: events.find((choice) => keyOf(choice) === key) })}
        />
      ))}
    </section>
  );
}
