import type { ReactNode } from "react";
import { isChosen } from "../../export/values/choice.ts";
import type { FieldGroup } from "../../export/values/fields.ts";
import { Checkbox, Text } from "../ui/index.ts";

interface Props {
  groups: readonly FieldGroup[];
  show: readonly string[];
  onChange: (show: string[]) => void;
}

/** Each type of record with its fields and their values. A private field is only ever ticked by itself. */
export function FieldChooser({ groups, show, onChange }: Props): ReactNode {
  const set = (names: readonly string[], isOn: boolean): void =>
    onChange([...show.filter((name) => !names.includes(name)), ...(isOn ? names : [])]);
  return groups.map(({ name, label, fields }) => {
    const ordinary = fields.filter(({ isPrivate }) => !isPrivate).map((field) => field.name);
    const chosen = fields.filter((field) => isChosen({ show }, field.name, field.isPrivate));
    return (
      <details key={name} className="field-group">
        <summary>
          <Text>{label}</Text>
          <span className={chosen.length > 0 ? "strong" : "muted"}>
            {chosen.length} of {fields.length}
          </span>
        </summary>
        {ordinary.length > 1 && (
          <Checkbox
            checked={ordinary.every((one) => show.includes(one))}
            onChange={(isOn) => set(ordinary, isOn)}
          >
            {ordinary.length < fields.length ? "All that are not private" : "All"}
          </Checkbox>
        )}
        {fields.map((field) => (
          <Checkbox
            key={field.name}
            checked={chosen.includes(field)}
            onChange={(isOn) => set([field.name], isOn)}
          >
            <Text>{field.label}</Text>
            {field.isPrivate && <span className="pill open">private</span>}
            <Text as="span" className="muted small clipped grow examples">
              {field.examples.join(", ")}
            </Text>
          </Checkbox>
        ))}
      </details>
    );
  });
}
