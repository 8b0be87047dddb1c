import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../base/text.ts";
import { type ProfileFile, WITH_ASIDE } from "../../core/rules/profile/read.ts";
import { Button, Checkbox, IconButton, Input, keyed, Table, Text, TextField } from "../ui/index.ts";
import { TypeNameInput } from "./TypeNameInput.tsx";

type Entry = ProfileFile["node_types"][number];

function freeName(types: readonly Entry[]): string {
  let number = types.length + 1;
  while (types.some(({ type }) => type === `step_${number}`)) number++;
  return `step_${number}`;
}

export function withAside(file: ProfileFile, aside: boolean): ProfileFile {
  // Named first so that it is written first, and last so that it replaces a stated one.
  return Object.assign({ format: WITH_ASIDE }, file, { format: WITH_ASIDE, aside } as const);
}

interface Props {
  file: ProfileFile;
  onChange: (file: ProfileFile) => void;
}

/** The form changes only the members that the user edits, because a profile's digest covers the file as written. */
export function ProfileForm({ file, onChange }: Props): ReactNode {
  const { node_types: types, edges } = file;
  const change = (entry: Entry, to: Partial<Entry>): void => {
    const renamed = (type: string): string => (type === entry.type ? (to.type ?? type) : type);
    onChange({
      ...file,
      claim_type: renamed(file.claim_type),
      node_types: types.map((other) => (other === entry ? { ...entry, ...to } : other)),
      edges: edges.map((edge) => ({ ...edge, from: renamed(edge.from), to: renamed(edge.to) })),
    });
  };
  const remove = ({ type }: Entry): void =>
    onChange({
      ...file,
      node_types: types.filter((other) => other.type !== type),
      edges: edges.filter(({ from, to }) => from !== type && to !== type),
    });
  const link = (from: string, to: string, on: boolean): void => {
    const others = edges.filter((edge) => edge.from !== from || edge.to !== to);
    onChange({ ...file, edges: on ? [...edges, { from, to }] : others });
  };
  const nameField = (name: "id" | "version" | "title", label: string): ReactNode => (
    <TextField
      label={label}
      value={file[name] ?? ""}
      onChange={(text) => onChange({ ...file, [name]: text })}
    />
  );
  return (
    <>
      <div className="row wrap bottom">
        {nameField("id", "Id")}
        {nameField("version", "Version")}
        {nameField("title", "Title")}
        <Button onClick={() => onChange({ ...file, node_types: [...types, { type: freeName(types) }] })}>
          <Plus /> Add a type
        </Button>
      </div>
      <Checkbox
        checked={file.format === WITH_ASIDE && file.aside === true}
        onChange={(aside) => onChange(withAside(file, aside))}
      >
        Let records of other types stand beside the claim, such as a delay notice that it does not cite
      </Checkbox>
      <Table
        className="data compact"
        headings={["Type", "Label", "Min", "Max", "Claim", "A2A", "Receipt", "Rests on", "Remove"]}
      >
        {keyed(types, () => "").map(([key, entry]) => {
          const named = (what: string): string => `${what} of ${visible(entry.type)}`;
          const others = types.filter((other) => other !== entry).map(({ type }) => type);
          const bound = (name: "min" | "max", absent: string): ReactNode => (
            <input
              type="number"
              min={0}
              aria-label={named(name)}
              placeholder={absent}
              value={entry[name] ?? ""}
              onChange={({ target }) =>
                change(entry, { [name]: target.value === "" ? undefined : target.valueAsNumber })
              }
            />
          );
          const flag = (name: "envelope" | "receipt"): ReactNode => (
            <input
              type="checkbox"
              aria-label={named(name)}
              checked={entry[name] ?? false}
              onChange={({ target }) => change(entry, { [name]: target.checked || undefined })}
            />
          );
          return (
            <tr key={key} data-type={entry.type}>
              <td>
                <TypeNameInput
                  label={named("name")}
                  name={entry.type}
                  otherNames={others}
                  onRename={(type) => change(entry, { type })}
                />
              </td>
              <td>
                <Input
                  aria-label={named("label")}
                  value={entry.label ?? ""}
                  onChange={(label) => change(entry, { label: label || undefined })}
                />
              </td>
              <td>{bound("min", "1")}</td>
              <td>{bound("max", "any")}</td>
              <td>
                <input
                  type="radio"
                  name="claim"
                  aria-label={named("claim role")}
                  checked={file.claim_type === entry.type}
                  onChange={() => onChange({ ...file, claim_type: entry.type })}
                />
              </td>
              <td>{flag("envelope")}</td>
              <td>{flag("receipt")}</td>
              <td className="small">
                {keyed(others, String).map(([otherKey, type]) => (
                  <Checkbox
                    key={otherKey}
                    className="word"
                    checked={edges.some(({ from, to }) => from === type && to === entry.type)}
                    onChange={(checked) => link(type, entry.type, checked)}
                  >
                    <Text>{type}</Text>
                  </Checkbox>
                ))}
              </td>
              <td>
                <IconButton icon={X} label={`Remove ${visible(entry.type)}`} onClick={() => remove(entry)} />
              </td>
            </tr>
          );
        })}
      </Table>
    </>
  );
}
