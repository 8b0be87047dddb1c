// Records belong together where a rule looks for one as the partner of another.
import { memoize } from "../../../../base/collections.ts";
import type { Context } from "../../../../core/context.ts";
import { keyIn } from "../../../../core/rules/conditions.ts";
import { type Row, rowsOf } from "../../../../core/rules/rows.ts";
import type { Column, Table } from "../../../../core/rules/rulebook.ts";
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
    .flatMap((rule) =>
      rule.form === "each" && rule.on.length > 0 && !rule.isWithout && !rule.partners?.reference
        ? [rule.on]
        : [],
    );
  const copiesOf = memoize((table: Table) => sameListsBefore(context, table));
  return joins.flatMap((on): Match[] => {
    const ownColumns = on.map(([column]) => column);
    const [own, partner] = [endOf(ownColumns), endOf(on.map(([, column]) => column))];
    const copies = copiesOf((ownColumns[0] as Column).table).map(({ columns }) =>
      endOf(ownColumns.map(({ index }) => columns[index] as Column)),
    );
    return [
      [own, partner],
      ...copies.flatMap((copy): Match[] => [
        [own, copy],
        [copy, partner],
      ]),
    ];
  });
}

function tableSide(context: Context, table: Table): Side<Row> {
  return {
    label: table.label,
    eventType: table.eventType,
    entries: rowsOf(context, table).filter(({ listFault }) => !listFault),
    valuesOf: (row) => table.columns.map((column) => ({ ...row.sourcesOf(column)[0], label: column.label })),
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
      const label = `${typeNameOf(context, eventType)} line`;
      const copy: Table = { ...table, eventType, label };
      copy.columns = table.columns.map((column) => ({ ...column, table: copy }));
      return copy;
    })
    .filter((copy) => rowsOf(context, copy).some(({ listFault }) => !listFault));
}
