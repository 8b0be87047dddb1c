import type { ReactNode } from "react";
import { groupBy } from "../../base/collections.ts";
import { capitalize, formatNumber, truncate, visible } from "../../base/text.ts";
import { URGENCY } from "../../report/outcome.ts";
import { Button, Checkbox, DropDown, Input, Select, Text, TextField, ToneIcon } from "../ui/index.ts";
import { isSet, tally } from "./filters.ts";
import { CAUSE, type Column, type Line } from "./lines.ts";
import { changeFilter, changeView, needsDeciding, type QueueLines, useView } from "./view.ts";

/** A column with more different values than this is filtered by typing. */
const MOST_CHOICES = 40;
const LONGEST_CHOICE = 100;

export function QueueToolbar({ lines, columns, outcome }: QueueLines): ReactNode {
  const { text, onlyUndecided, filters, shown } = useView();
  const byOutcome = [
    ...groupBy(
      lines.map(({ entry }) => entry),
      (entry) => entry.outcome,
    ),
  ].sort(([nameA, [a]], [nameB, [b]]) => URGENCY[a.tone] - URGENCY[b.tone] || (nameA < nameB ? -1 : 1));
  const optional = columns.filter(({ key }) => key !== "subject" && key !== "outcome" && key !== CAUSE.key);
  const filtered = optional.filter(({ key }) => isSet(filters[key]));
  return (
    <div className="toolbar no-print">
      <Button aria-pressed={outcome === undefined} onClick={() => changeView({ outcome: undefined })}>
        All {formatNumber(lines.length)}
      </Button>
      {byOutcome.map(([name, all]) => (
        <Button key={name} aria-pressed={outcome === name} onClick={() => changeView({ outcome: name })}>
          <ToneIcon tone={all[0].tone} /> {name} {formatNumber(all.length)}
        </Button>
      ))}
      <Checkbox
        className="word"
        checked={onlyUndecided}
        onChange={(checked) => changeView({ onlyUndecided: checked })}
      >
        Undecided {formatNumber(lines.filter(needsDeciding).length)}
      </Checkbox>
      {columns.includes(CAUSE) && <Choices lines={lines} column={CAUSE} anything="Any cause" />}
      <Input
        type="search"
        className="grow"
        aria-label="Filter the queue"
        placeholder="Search"
        value={text}
        onChange={(typed) => changeView({ text: typed })}
      />
      <DropDown label="Filter" gist={filtered.map(({ label }) => visible(label)).join(", ")}>
        <div className="stack">
          {optional.map((column) => (
            <ColumnFilter key={column.key} lines={lines} column={column} />
          ))}
        </div>
      </DropDown>
      <DropDown label="Columns" gist="">
        <div className="stack tight">
          {optional.map(({ key, label, isUsual }) => (
            <Checkbox
              key={key}
              checked={shown[key] ?? isUsual}
              onChange={(checked) => useView.setState({ shown: { ...shown, [key]: checked } })}
            >
              <Text>{label}</Text>
            </Checkbox>
          ))}
        </div>
      </DropDown>
    </div>
  );
}

interface FilterProps {
  lines: readonly Line[];
  column: Column;
}

function ColumnFilter({ lines, column }: FilterProps): ReactNode {
  const { key, range } = column;
  const filter = useView(({ filters }) => filters[key]);
  const field = (member: "from" | "to" | "contains", label: string): ReactNode => (
    <TextField
      label={`${visible(column.label)} ${label}`}
      type={range ?? "search"}
      step="any"
      value={filter?.[member] ?? ""}
      onChange={(value) => changeFilter(key, { [member]: value })}
    />
  );
  if (range)
    return (
      <div className="row range">
        {field("from", "from")}
        {field("to", "up to")}
      </div>
    );
  const isTyped = !filter?.is && (filter?.contains || tally(lines, column).length > MOST_CHOICES);
  return isTyped ? (
    field("contains", "contains")
  ) : (
    <div className="field">
      <Text>{column.label}</Text>
      <Choices lines={lines} column={column} anything="Any" />
    </div>
  );
}

function Choices({ lines, column, anything }: FilterProps & { anything: string }): ReactNode {
  const chosen = useView(({ filters }) => filters[column.key]?.is) ?? "";
  const choices = new Map(tally(lines, column));
  // A choice stays in the list when no line has it any more, or nothing would show why the queue is empty.
  if (chosen && !choices.has(chosen)) choices.set(chosen, 0);
  const options = [...choices].map(([choice, total]): [string, string] => [
    choice,
    `${truncate(column === CAUSE ? capitalize(choice) : choice, LONGEST_CHOICE)} (${formatNumber(total)})`,
  ]);
  return (
    <Select
      aria-label={visible(column.label)}
      className={chosen ? "set" : undefined}
      value={chosen}
      options={[["", anything], ...options]}
      onChange={(is) => changeFilter(column.key, { is })}
    />
  );
}
