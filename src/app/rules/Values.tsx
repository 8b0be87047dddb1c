// The left side of the editor: the case's values and the reviewer's tables, to tick as columns.

import { type ReactNode, useState } from "react";
import { count } from "../../base/text.ts";
import type { DraftTable, Field, PickableTable } from "../../evidence/case/authoring/index.ts";
import { hasSameRows, namesInUse, pick, unpick } from "../../evidence/case/authoring/index.ts";
import { headingKey } from "../../trust/tables/layout.ts";
import { useQuery } from "../engine/use-query.ts";
import { Button, Input, keyed, Scroller, Text } from "../ui/index.ts";
import type { Editing } from "./editing.ts";
import { TableSettings } from "./TableSettings.tsx";
import { type Value, ValueRow } from "./ValueRow.tsx";

export function Values(editing: Editing): ReactNode {
  const survey = useQuery("valuesToPick", editing.caseId);
  return survey && <ValueGroups {...editing} survey={survey} />;
}

/** One kind of record: as the case has it, as the rulebook has it, or both. */
type Group = { found: PickableTable; table?: DraftTable } | { found?: undefined; table: DraftTable };

function groupsOf(survey: readonly PickableTable[], tables: readonly DraftTable[]): Group[] {
  return [
    ...survey.flatMap((found): Group[] => {
      const own = tables.filter((table) => hasSameRows(table, found));
      return own.length > 0 ? own.map((table) => ({ found, table })) : [{ found }];
    }),
    ...tables
      .filter((table) => !survey.some((found) => hasSameRows(table, found)))
      .map((table) => ({ table })),
  ];
}

function valuesIn({ found, table }: Group): Value[] {
  const columns = table?.columns ?? [];
  const fields = found?.fields ?? [];
  const isAt = (field: Field, path: string): boolean =>
    found?.reference === undefined ? field.path === path : headingKey(field.path) === headingKey(path);
  return [
    ...fields.flatMap((field): Value[] => {
      const own = columns.filter(({ path }) => isAt(field, path));
      return own.length > 0 ? own.map((column) => ({ field, column })) : [{ field }];
    }),
    ...columns.filter(({ path }) => !fields.some((field) => isAt(field, path))).map((column) => ({ column })),
  ];
}

function ValueGroups({ survey, ...editing }: Editing & { survey: readonly PickableTable[] }): ReactNode {
  const [search, setSearch] = useState("");
  const groups = groupsOf(survey, editing.draft.tables);
  if (groups.length === 0)
    return (
      <p className="placeholder muted">Open a case first. Its values will be listed here, to pick from.</p>
    );
  return (
    <>
      <div className="side-head stack tight">
        <Input
          type="search"
          aria-label="Find a value"
          placeholder="Find a value or its name"
          value={search}
          onChange={setSearch}
        />
      </div>
      <Scroller label="Values" className="value-groups">
        {keyed(groups, ({ found, table }) => `${(found ?? table).eventType} ${(found ?? table).each}`).map(
          ([key, group]) => (
            <ValueGroup key={key} {...editing} group={group} search={search.trim().toLowerCase()} />
          ),
        )}
      </Scroller>
    </>
  );
}

function ValueGroup({ group, search, ...editing }: Editing & { group: Group; search: string }): ReactNode {
  const { draft, onChange } = editing;
  const { found, table } = group;
  const source = table ?? (found as PickableTable);
  const [showsAll, setShowsAll] = useState(false);
  const [startsOpen] = useState(table !== undefined || found?.isRequired);
  const label = source.label || source.eventType;
  const values = valuesIn(group).filter(({ field, column }) =>
    search
      ? [label, column?.label, field?.label, ...(field?.samples ?? [])].some((text) =>
          text?.toLowerCase().includes(search),
        )
      : showsAll || column || (field && isEveryday(field)),
  );
  if (search && values.length === 0) return null;
  const used = namesInUse(draft);
  const toggle = ({ field, column }: Value): void =>
    onChange(column ? unpick(draft, column.name) : pick(draft, source, field as Field, table?.name).draft);
  return (
    <details open={startsOpen || search !== ""} aria-label={label}>
      <summary>
        <Text as="strong">{label}</Text> <span className="muted small">{sizeInWords(group)}</span>
      </summary>
      <ul className="bare">
        {keyed(values, ({ field, column }) => (field ?? column).path).map(([key, value]) => (
          <ValueRow
            key={key}
            {...editing}
            value={value}
            isUsed={value.column !== undefined && used.has(value.column.name)}
            onToggle={() => toggle(value)}
          />
        ))}
      </ul>
      <div className="stack tight group-foot small">
        {table && <TableSettings {...editing} table={table} found={found} showsAll={showsAll} />}
        {!search && (
          <Button className="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Less" : "More"}
          </Button>
        )}
      </div>
    </details>
  );
}

function sizeInWords({ found, table }: Group): string {
  if (!found) return table.reference === undefined ? "not in this case" : "not under Trust";
  if (found.reference !== undefined) return `your table, ${count(found.rows, "row")}`;
  return found.rows > 1 || found.each ? count(found.rows, "row") : "";
}

function isEveryday({ isTechnical, path }: Field): boolean {
  return !isTechnical && path !== "/event/organization";
}
