import { UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../base/text.ts";
import type { CapturedTask } from "../../seal/from-capture.ts";
import type { MappingStep } from "../../seal/mapping.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import { Button, Checkbox, Input, Select, Table, Text, toggled } from "../ui/index.ts";
import { freeId } from "./suggest.ts";

interface Props {
  steps: MappingStep[];
  tasks: readonly CapturedTask[];
  types: ProfileSummary["types"];
  onChange: (steps: MappingStep[]) => void;
}

export function MappingEditor({ steps, tasks, types, onChange }: Props): ReactNode {
  const change = (step: MappingStep, to: Partial<MappingStep>): void =>
    onChange(steps.map((other) => (other === step ? { ...step, ...to } : other)));
  const addPerson = (): void => {
    const event_type = types.find(({ envelope }) => !envelope)?.type ?? "";
    onChange([
      { id: freeId(steps, "initiation"), event_type, after: [], actor: "", actor_type: "human" },
      ...steps,
    ]);
  };
  const known = new Map([["", "Leave out"], ...types.map(({ type, label }) => [type, label] as const)]);
  const typesFor = ({ event_type }: MappingStep): [string, string][] =>
    known.has(event_type) ? [...known] : [...known, [event_type, event_type]];
  return (
    <div className="stack tight">
      <Table headings={["Step", "Type", "Rests on"]}>
        {steps.map((step) => {
          const task = tasks.find(
            ({ agent, occurrence }) => agent === step.task?.agent && occurrence === step.task.occurrence,
          );
          return (
            <tr key={step.id} data-step={step.id}>
              <th scope="row">
                {step.task ? (
                  <Text>{step.task.agent}</Text>
                ) : (
                  <Input
                    aria-label={`Who did ${visible(step.id)}`}
                    placeholder="Who did it"
                    value={step.actor ?? ""}
                    onChange={(actor) => change(step, { actor })}
                  />
                )}
                <p className="muted small">
                  <Text>{step.id}</Text>:{" "}
                  {task
                    ? `entry ${task.entry}, ${task.state}`
                    : step.task
                      ? "not in this capture"
                      : "asserted by you"}
                </p>
              </th>
              <td>
                <Select
                  aria-label={`Type of ${visible(step.id)}`}
                  value={step.event_type}
                  options={typesFor(step)}
                  onChange={(event_type) => change(step, { event_type })}
                />
              </td>
              <td className="small">
                {steps
                  .filter((other) => other !== step && other.event_type !== "")
                  .map((other) => (
                    <Checkbox
                      key={other.id}
                      checked={step.after.includes(other.id)}
                      onChange={(checked) => change(step, { after: toggled(step.after, other.id, checked) })}
                    >
                      <Text>{`${known.get(other.event_type) ?? other.event_type} (${other.id})`}</Text>
                    </Checkbox>
                  ))}
              </td>
            </tr>
          );
        })}
      </Table>
      <div className="row wrap">
        <Button onClick={addPerson}>
          <UserPlus /> Add a person's step
        </Button>
        <span className="muted small">
          What you choose here is marked in the bundle as asserted at sealing, and not recorded.
        </span>
      </div>
    </div>
  );
}
