import type { ReactNode } from "react";
import { unique } from "../../base/collections.ts";
import { inSentence } from "../../base/text.ts";
import { type DraftTable, type PickableTable, withTable } from "../../evidence/case/authoring/index.ts";
import { Checkbox, SelectField, Text, TextField, toggled } from "../ui/index.ts";
import type { Editing } from "./editing.ts";

interface Props extends Editing {
  table: DraftTable;
  /** The same records in the case that is shown. */
  found: PickableTable | undefined;
  /** Otherwise only what is set, or what this case calls for, is shown. */
  showsAll: boolean;
}

export function TableSettings({ draft, onChange, table, found, showsAll }: Props): ReactNode {
  const { reference, latest, latestBy = [], artifact = "", each, mayBeEmpty = false } = table;
  const change = (members: Partial<DraftTable>): void => onChange(withTable(draft, { ...table, ...members }));
  const artifacts = unique([...(found?.artifacts ?? []), artifact]).filter(Boolean);
  const keys = table.columns.filter(
    ({ name, path }) => latestBy.includes(name) || (showsAll && !path.startsWith("/item")),
  );
  return (
    <>
      {reference === undefined && (showsAll || latest || Boolean(found?.amended)) && (
        <Checkbox checked={latest} onChange={(wanted) => change({ latest: wanted, latestBy: [] })}>
          Leave out those that a later one amends
          {found && latestBy.length === 0 && ` (${found.amended} here)`}
        </Checkbox>
      )}
      {latest &&
        keys.map(({ name, label }) => (
          <Checkbox
            key={name}
            className="amendment-key"
            checked={latestBy.includes(name)}
            onChange={(wanted) => change({ latestBy: toggled(latestBy, name, wanted) })}
          >
            <Text>{`only with the same ${inSentence(label || name)}`}</Text>
          </Checkbox>
        ))}
      {(artifact !== "" || artifacts.length > (showsAll ? 0 : 1)) && (
        <SelectField
          label="Read from"
          value={artifact}
          options={[
            ["", "All that it says"],
            ...artifacts.map((name) => [name, `The Artifact “${name}”`] as const),
          ]}
          onChange={(name) => change({ artifact: name || undefined })}
        />
      )}
      {(mayBeEmpty || (showsAll && each !== undefined)) && (
        <Checkbox checked={mayBeEmpty} onChange={(wanted) => change({ mayBeEmpty: wanted })}>
          A sound case may have an empty list
        </Checkbox>
      )}
      {showsAll && (
        <TextField label="Call one of these" value={table.label} onChange={(label) => change({ label })} />
      )}
      {showsAll && reference !== undefined && (
        <TextField
          label="Its file is given as"
          value={reference}
          onChange={(name) => change({ reference: name })}
        />
      )}
    </>
  );
}
