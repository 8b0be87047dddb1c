// A private value stays private whichever column reads it, so the mark spreads to every column that may hold it.
import { addTo, groupBy } from "../../base/collections.ts";
import { fieldOfColumn } from "../../core/rules/field-names.ts";
import type { Column, Rule, Table } from "../../core/rules/rulebook.ts";

export function spreadPrivacy(tables: readonly Table[], rules: readonly Rule[]): void {
  const columns = tables.flatMap((table) => table.columns);
  const groupsOf = new Map<Column, (readonly Column[])[]>();
  for (const group of [...groupBy(columns, fieldOfColumn).values(), ...rules.flatMap(equatedIn)])
    for (const column of group) addTo(groupsOf, column, group);
  const reached = new Set(
    columns.filter((column) => column.private).flatMap((one) => groupsOf.get(one) ?? []),
  );
  // A set's loop also visits what is added during it.
  for (const group of reached)
    for (const column of group) {
      column.private = true;
      for (const next of groupsOf.get(column) ?? []) reached.add(next);
    }
}

function equatedIn(rule: Rule): readonly (readonly Column[])[] {
  if (rule.form !== "each") return rule.form === "same" ? [rule.columns] : [];
  const equations = [...rule.when, ...rule.where, ...rule.require].filter(
    ({ operator }) => operator === "=" || operator === "!=",
  );
  return [
    ...rule.on,
    ...equations.map(({ left, right }) =>
      [left, ...right].flatMap((side) => (side.kind === "column" ? side.column : [])),
    ),
  ];
}
