import { Lock, LockOpen, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { visible } from "../../base/text.ts";
import { type DraftColumn, type Field, tableNamed, withColumn } from "../../evidence/case/authoring/index.ts";
import { Checkbox, IconButton, SelectField, Text, TextField, toggled } from "../ui/index.ts";
import type { Editing } from "./editing.ts";

/** A value of the case, a column of the rulebook, or both. */
export type Value = { field: Field; column?: DraftColumn } | { field?: undefined; column: DraftColumn };

interface Props extends Editing {
  value: Value;
  /** A rule or a document names its column, which therefore has to stay. */
  isUsed: boolean;
  onToggle: () => void;
}

export function ValueRow({ value: { field, column }, isUsed, onToggle, ...editing }: Props): ReactNode {
  const [showsSettings, setShowsSettings] = useState(false);
  const label = column?.label || field?.label || (column as DraftColumn).name;
  const samples = field?.samples.join(", ") ?? "not found here";
  return (
    <li className={column ? "value-row picked" : "value-row"}>
      <div className="row">
        <label
          className="row grow"
          title={isUsed ? "A rule uses this value, so it stays ticked." : visible(samples)}
        >
          <input type="checkbox" checked={column !== undefined} disabled={isUsed} onChange={onToggle} />
          <Text as="span" className="value-name clipped">
            {label}
          </Text>
          <Text as="span" className="grow clipped muted">
            {samples}
          </Text>
        </label>
        {column && (
          <IconButton
            icon={column.private ? Lock : LockOpen}
            className="privacy"
            label={`Keep ${visible(label)} private`}
            title={column.private ? "Private: kept out of exports" : "Not private: exports may quote it"}
            aria-pressed={column.private}
            onClick={() =>
              editing.onChange(withColumn(editing.draft, { ...column, private: !column.private }))
            }
          />
        )}
        {column && (
          <IconButton
            icon={SlidersHorizontal}
            label={`Settings of ${visible(label)}`}
            aria-expanded={showsSettings}
            onClick={() => setShowsSettings(!showsSettings)}
          />
        )}
      </div>
      {column && showsSettings && <ColumnSettings {...editing} column={column} />}
    </li>
  );
}

const TYPES = [
  ["text", "Text or code"],
  ["number", "Number"],
  ["time", "Date or time"],
] as const;

const UNITS = [
  ["", "No time"],
  ["s", "Seconds since 1970"],
  ["ms", "Milliseconds since 1970"],
] as const;

const IF_ABSENT = [
  ["needed", "That is a fault"],
  ["default", "It reads as a default"],
  ["optional", "The record escapes its rules"],
] as const;

function ColumnSettings({ draft, onChange, column }: Editing & { column: DraftColumn }): ReactNode {
  const change = (members: Partial<DraftColumn>): void =>
    onChange(withColumn(draft, { ...column, ...members }));
  return (
    <div className="stack tight column-settings small">
      <div className="row">
        <TextField label="Name" value={column.label} onChange={(label) => change({ label })} />
        <SelectField
          label="Read as"
          value={column.type}
          options={TYPES}
          onChange={(type) => change({ type })}
        />
      </div>
      {column.type === "time" && (
        <SelectField
          label="A number is"
          value={column.unit ?? ""}
          options={UNITS}
          onChange={(unit) => change({ unit: unit || undefined })}
        />
      )}
      <SelectField
        label="If it is absent"
        value={column.default !== undefined ? "default" : column.optional ? "optional" : "needed"}
        options={IF_ABSENT}
        onChange={(choice) =>
          change({
            optional: choice === "optional",
            default: choice === "default" ? (column.type === "number" ? "0" : "") : undefined,
          })
        }
      />
      {column.default !== undefined && (
        <TextField label="Default" value={column.default} onChange={(text) => change({ default: text })} />
      )}
      {tableNamed(draft.tables, column.name)?.reference === undefined && (
        <Checkbox
          checked={draft.summary.includes(column.name)}
          onChange={(wanted) => onChange({ ...draft, summary: toggled(draft.summary, column.name, wanted) })}
        >
          Show it above the case and in the queue
        </Checkbox>
      )}
      <Text as="code" className="muted">
        {column.path}
      </Text>
    </div>
  );
}
