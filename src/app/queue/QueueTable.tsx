import { ArrowDown, ArrowUp } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef } from "react";
import { count, visible } from "../../base/text.ts";
import { openResult } from "../store/selection.ts";
import { Button, keyed, Link, Text, ToneIcon } from "../ui/index.ts";
import type { Column, Line } from "./lines.ts";
import { changeView, useView } from "./view.ts";

interface Selection {
  /** Every line that the filters leave and that can take a disposition, on all pages. */
  selectable: readonly Line[];
  selected: readonly Line[];
  select: (lines: readonly Line[]) => void;
}

interface Props {
  lines: readonly Line[];
  columns: readonly Column[];
  /** By result, the value in which the search found it. */
  values: ReadonlyMap<string, string> | undefined;
  selection: Selection;
}

export function QueueTable({ lines, columns, values, selection }: Props): ReactNode {
  const { selectable, select } = selection;
  const selected = new Set(selection.selected);
  const lastTicked = useRef<Line>(undefined);
  /** With Shift, the lines since the last tick change too. */
  const tick = (line: Line, { target, nativeEvent }: ChangeEvent<HTMLInputElement>): void => {
    const at = selectable.indexOf(line);
    const last = (nativeEvent as MouseEvent).shiftKey ? selectable.indexOf(lastTicked.current ?? line) : -1;
    const [from, to] = last < 0 ? [at, at] : [Math.min(at, last), Math.max(at, last)];
    lastTicked.current = line;
    select(
      selectable.filter((one, index) => (index >= from && index <= to ? target.checked : selected.has(one))),
    );
  };
  return (
    <table className="data" data-testid="queue">
      <thead>
        <tr>
          <td className="tick no-print">
            <input
              type="checkbox"
              aria-label={`Select all ${count(selectable.length, "result")} that the filters leave`}
              checked={selected.size > 0 && selected.size === selectable.length}
              onChange={({ target }) => select(target.checked ? selectable : [])}
            />
          </td>
          {columns.map((column) => (
            <SortHeading key={column.key} column={column} />
          ))}
        </tr>
      </thead>
      <tbody>
        {keyed(lines, ({ entry }) => entry.id ?? entry.subject).map(([key, line]) => (
          <tr key={key} className={selected.has(line) ? "selected" : undefined}>
            <td className="tick no-print">
              {line.entry.id !== undefined && (
                <input
                  type="checkbox"
                  aria-label={`Select ${visible(line.entry.subject)}`}
                  checked={selected.has(line)}
                  onChange={(event) => tick(line, event)}
                />
              )}
            </td>
            {columns.map((column) => (
              <Cell key={column.key} line={line} column={column} foundBy={values?.get(line.entry.id ?? "")} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function SortHeading({ column: { key, label, range } }: { column: Column }): ReactNode {
  const { sortKey, descending } = useView();
  const active = sortKey === key;
  return (
    <th
      scope="col"
      className={range}
      aria-sort={active ? (descending ? "descending" : "ascending") : undefined}
    >
      <Button
        className="sort"
        onClick={() => changeView({ sortKey: key, descending: active && !descending })}
      >
        <Text>{label}</Text> {active && (descending ? <ArrowDown /> : <ArrowUp />)}
      </Button>
    </th>
  );
}

function Cell({
  line,
  column,
  foundBy,
}: {
  line: Line;
  column: Column;
  foundBy: string | undefined;
}): ReactNode {
  const { id, tone, causes, edition } = line.entry;
  const text = column.textOf(line);
  switch (column.key) {
    case "subject":
      return (
        <th scope="row" className="subject">
          {id === undefined ? <Text>{text}</Text> : <Link onClick={() => openResult(id)}>{text}</Link>}
          {edition && <span className="small muted word"> edition {edition}</span>}
          {foundBy !== undefined && (
            <Text as="div" className="small muted">
              {foundBy}
            </Text>
          )}
        </th>
      );
    case "outcome":
      return (
        <td>
          <span className={`row word toned ${tone}`}>
            <ToneIcon tone={tone} /> {text}
          </span>
        </td>
      );
    case "cause":
      return (
        <td className="cause">
          {causes[0] && <Text>{causes[0]}</Text>}
          {causes.length > 1 && (
            <span className="muted" title={visible(causes.slice(1).join(". "))}>
              {` and\u00a0${causes.length - 1}\u00a0more`}
            </span>
          )}
          {line.remarks.length > 0 && (
            <Text as="div" className="toned open">
              {line.remarks.join(", ")}
            </Text>
          )}
        </td>
      );
    case "disposition":
      return <td className={`disposition ${line.status === "disputed" ? "toned bad" : ""}`}>{text}</td>;
    default:
      return (
        <Text
          as="td"
          className={
            column.source ? `value ${column.range ?? ""} ${text.length > 24 ? "long" : ""}` : column.key
          }
        >
          {text}
        </Text>
      );
  }
}
