// Adds columns to a draft and takes them out, keeping names distinct and leaving no name that leads nowhere.
import {
  amendmentKeysOf,
  columnNamed,
  type Draft,
  type DraftColumn,
  type DraftTable,
  freeName,
  namesIn,
  type Tables,
  tableNamed,
} from "./draft.ts";

export type TableSource = Omit<DraftTable, "name" | "columns">;
export type ColumnSource = Pick<DraftColumn, "label" | "path" | "type"> &
  Partial<Pick<DraftColumn, "optional">>;

export function hasSameRows(a: TableSource, b: TableSource): boolean {
  return a.eventType === b.eventType && a.each === b.each && a.reference === b.reference;
}

function nameFrom(label: string, fallback: string): string {
  return (
    label
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_") ?? fallback
  );
}

/** Finds the column in the draft, or adds it. `into` names its table, where several read the same rows. */
export function pick(
  draft: Draft,
  source: TableSource,
  { label, path, type, optional = false }: ColumnSource,
  into?: string,
): { draft: Draft; name: string } {
  const known = draft.tables.find((table) => (into ? table.name === into : hasSameRows(table, source)));
  const found = known?.columns.find((column) => column.path === path && column.type === type);
  if (found) return { draft, name: found.name };
  const table = known ?? newTable(draft.tables, source);
  const name = freeName(`${table.name}.${nameFrom(label, "value")}`, (one) => !!columnNamed([table], one));
  // No name tells whether a text or a date is about a person, so each is private until the reviewer says otherwise.
  const column = { name, label, path, type, optional, private: type !== "number" };
  const grown = { ...table, columns: [...table.columns, column] };
  return { draft: known ? withTable(draft, grown) : { ...draft, tables: [...draft.tables, grown] }, name };
}

function newTable(tables: Tables, { label, reference, eventType, each, latest }: TableSource): DraftTable {
  const name = freeName(nameFrom(label, "table"), (one) => !!tableNamed(tables, one));
  return { name, label, reference, eventType, each, latest, columns: [] };
}

export function withTable(draft: Draft, table: DraftTable): Draft {
  return { ...draft, tables: draft.tables.map((other) => (other.name === table.name ? table : other)) };
}

export function withColumn(draft: Draft, column: DraftColumn): Draft {
  const table = tableNamed(draft.tables, column.name) as DraftTable;
  const columns = table.columns.map((other) => (other.name === column.name ? column : other));
  return withTable(draft, { ...table, columns });
}

/** The tables and columns that a rule, a document or an amendment depends on. */
export function namesInUse({ tables, rules, documents }: Draft): Set<string> {
  return new Set([
    ...rules.flatMap((rule) => [...namesIn(rule)]),
    ...tables.flatMap(amendmentKeysOf),
    ...documents.flatMap(({ name, sha256 }) => [name, sha256]),
  ]);
}

/** For a column that is not in use. Its table goes too, once nothing needs it. */
export function unpick(draft: Draft, name: string): Draft {
  const used = namesInUse(draft);
  return {
    ...draft,
    summary: draft.summary.filter((other) => other !== name),
    tables: draft.tables
      .map((table) => ({ ...table, columns: table.columns.filter((column) => column.name !== name) }))
      .filter((table) => table.columns.length > 0 || used.has(table.name)),
  };
}

/** Picks every column of `tables`. `nameOf` tells what one of those tables or columns is called in the draft. */
export function pickAll(before: Draft, tables: Tables): { draft: Draft; nameOf: (name: string) => string } {
  let draft = before;
  const names = new Map<string, string>();
  for (const table of tables)
    for (const column of table.columns) {
      const picked = pick(draft, table, column);
      draft = picked.draft;
      names.set(column.name, picked.name).set(table.name, tableNamed(draft.tables, picked.name)?.name ?? "");
    }
  return { draft, nameOf: (name) => names.get(name) ?? "" };
}
