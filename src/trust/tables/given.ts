// A reference table as the reviewer gives it, and as a saved review keeps it.
import * as v from "valibot";
import { memoize, uniqueBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import { digestField } from "../../core/anchors/fields.ts";
import type { Sheet } from "../../intake/spreadsheet/spreadsheet.ts";

const about = {
  /** The name by which rulebooks ask for it. */
  name: v.string(),
  source: v.string(),
  /** Of the file as it was given. */
  sha256: digestField,
};

/** The rows that some cases need of one table of one rulebook, with their values as they were read. */
const excerptSchema = v.object({
  ...about,
  rulebook: digestField,
  table: v.string(),
  case_roots: v.array(digestField),
  rows: v.array(
    v.object({ sheet: v.optional(v.string()), number: v.number(), values: v.array(v.nullable(v.string())) }),
  ),
});

/** `sheets` is JSON in a string, which keeps a review from spending a line on every cell. */
export const savedTableSchema = v.union([v.object({ ...about, sheets: v.string() }), excerptSchema]);

const sheetsSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(
    v.object({
      name: v.string(),
      rows: v.array(
        v.object({ number: v.number(), cells: v.array(v.string()), dates: v.optional(v.array(v.number())) }),
      ),
    }),
  ),
);

export type SavedTable = v.InferOutput<typeof savedTableSchema>;
export type Excerpt = v.InferOutput<typeof excerptSchema>;

export interface WholeTable extends Pick<Excerpt, "name" | "source" | "sha256"> {
  sheets: readonly Sheet[];
}

export type GivenTable = WholeTable | Excerpt;

export function isWhole(table: GivenTable): table is WholeTable {
  return "sheets" in table;
}

export function saveTable(table: GivenTable): SavedTable {
  return isWhole(table) ? { ...table, sheets: JSON.stringify(table.sheets) } : table;
}

/** Memoized, because a review's trust is restored again whenever an input changes. */
export const restoreTable: (saved: SavedTable) => GivenTable = memoize((saved) => {
  if (!("sheets" in saved)) return saved;
  const { success, output } = v.safeParse(sheetsSchema, saved.sheets);
  if (!success) throw new InputError(`The table ${quote(saved.name)} in this review is damaged.`);
  return { ...saved, sheets: output };
});

/** One of each file, or else each different excerpt of it. */
export function distinctTables(all: readonly GivenTable[]): GivenTable[] {
  const fileOf = ({ name, sha256 }: GivenTable): string => `${sha256} ${name}`;
  const whole = new Set(all.filter(isWhole).map(fileOf));
  const needed = all.filter((table) => isWhole(table) || !whole.has(fileOf(table)));
  return uniqueBy(needed, (table) => (isWhole(table) ? fileOf(table) : JSON.stringify(table)));
}
