// Records belong together where a rule looks for one as the partner of another.
import { groupBy, memoize } from "../../../../base/collections.ts";
import type { Column, Table } from "../../../../trust/rulebook/rulebook.ts";
import type { Context } from "../../verify/context.ts";
import { keyIn } from "../../verify/rules/evaluate.ts";
import { type Row, rowsOf } from "../../verify/rules/rows.ts";
import { typeNameOf } from "../type-names.ts";
import { type End, type Match, predecessorTypes, type Side } from "./matches.ts";

const TYPES_TRIED = 8;

export function matchesByRules(context: Context): Match[] {
  const sideOf = memoize((table: Table) => tableSide(context, table));
  const endOf = (columns: Column[]): End => ({
    side: sideOf((columns[0] as Column).table),
    keyOf: (row: Row) =>
      columns.every((column) => typeof row.cell(column) !== "string") ? keyIn(row, columns) : undefined,
  });
  const joins = context.rulebooks
    .flatMap(({ rules }) => rules)
    .flatMap((rule) => (rule.form === "each" && rule.on.length > 0 ? [rule.on] : []));
  const ownColumns = joins.map((on) => on.map(([own]) => own));
  // The first match on each list also serves for the same list in the events that it rests on.
  const copies = [...groupBy(ownColumns, ([column]) => column?.table).values()].flatMap(([columns]) =>
    sameListsBefore(context, (columns[0] as Column).table).map((copy): Match => {
      return [endOf(columns), endOf(columns.map(({ index }) => copy.columns[index] as Column))];
    }),
  );
  return [...joins.map((on): Match => [endOf(on.map(([own]) => own)), endOf(on.map(([, other]) => other))]), ...copies];
}

function tableSide(context: Context, table: Table): Side<Row> {
  return {
    label: table.label,
    eventType: table.eventType,
    entries: rowsOf(context, table).filter(({ lacksList }) => !lacksList),
    valuesOf: (row) => table.columns.map((column) => ({ ...row.sourceOf(column), label: column.label })),
  };
}

/** A claim's lines repeat its invoice's, which the rulebook may have no table for. They are read alike. */
function sameListsBefore(context: Context, table: Table): Table[] {
  if (!table.each) return [];
  const listed = context.rulebooks.flatMap(({ tables }) => tables).filter(({ each }) => each);
  return predecessorTypes(context, table.eventType)
    .filter((type) => !listed.some(({ eventType }) => eventType === type))
    .slice(0, TYPES_TRIED)
    .map((eventType) => {
      const copy: Table = { ...table, eventType, label: `${typeNameOf(context, eventType)} line`, columns: [] };
      copy.columns = table.columns.map((column) => ({ ...column, table: copy }));
      return copy;
    })
    .filter((copy) => rowsOf(context, copy).some(({ lacksList }) => !lacksList));
}

