// The left side of the editor: the case's values, to tick as columns.

import { type ReactNode, useState } from "react";
import { count } from "../../base/text.ts";
import type { DraftTable, Field, SurveyedTable } from "../../evidence/case/authoring/index.ts";
import { hasSameRows, namesInUse, pick, unpick, withTable } from "../../evidence/case/authoring/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { Button, Checkbox, Input, keyed, Scroller, Text, TextField } from "../ui/index.ts";
import type { Editing } from "./editing.ts";
import { type Value, ValueRow } from "./ValueRow.tsx";

export function Values(editing: Editing): ReactNode {
  const survey = useQuery("valuesToPick", editing.caseId);
  return survey && <ValueGroups {...editing} survey={survey} />;
}

/** One kind of record: as the case has it, as the rulebook has it, or both. */
type Group = { found: SurveyedTable; table?: DraftTable } | { found?: undefined; table: DraftTable };

function groupsOf(survey: readonly SurveyedTable[], tables: readonly DraftTable[]): Group[] {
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
  return [
    ...fields.flatMap((field): Value[] => {
      const own = columns.filter(({ path }) => path === field.path);
      return own.length > 0 ? own.map((column) => ({ field, column })) : [{ field }];
    }),
    ...columns
      .filter(({ path }) => !fields.some((field) => field.path === path))
      .map((column) => ({ column })),
  ];
}

function ValueGroups({ survey, ...editing }: Editing & { survey: readonly SurveyedTable[] }): ReactNode {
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
  const source = table ?? (found as SurveyedTable);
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
        <Text as="strong">{label}</Text>{" "}
        <span className="muted small">
          {!found ? "not in this case" : found.rows > 1 || found.each ? count(found.rows, "row") : ""}
        </span>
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
        {table && (showsAll || table.latest || Boolean(found?.amended)) && (
          <Checkbox
            checked={table.latest}
            onChange={(latest) => onChange(withTable(draft, { ...table, latest }))}
          >
            Leave out those that a later one amends{found && ` (${found.amended} here)`}
          </Checkbox>
        )}
        {table && showsAll && (
          <TextField
            label="Call one of these"
            value={table.label}
            onChange={(text) => onChange(withTable(draft, { ...table, label: text }))}
          />
        )}
        {!search && (
          <Button className="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Less" : "More"}
          </Button>
        )}
      </div>
    </details>
  );
}

function isEveryday({ isTechnical, path }: Field): boolean {
  return !isTechnical && path !== "/event/organization";
}
