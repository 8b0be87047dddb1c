// The rows of a reference table. They are the reviewer's own, and the same for every case.

import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import type { Context } from "../context.ts";
import type { Column, Table } from "./rulebook.ts";
import type { Value } from "./values.ts";

export interface Reference {
  /** The file that it came from, and that file's digest. */
  source: string;
  sha256: string;
  rows: readonly ReferenceRow[];
  /** Set when it holds only the rows that some cases need: the roots of those cases. */
  onlyFor?: ReadonlySet<string>;
}

export type References = ReadonlyMap<Table, Reference>;

/** Where a reviewer finds a row. */
export interface RowInFile {
  source: string;
  /** Only in a workbook of several sheets. */
  sheet: string | undefined;
  number: number;
}

export class ReferenceRow {
  readonly table: Table;
  readonly inFile: RowInFile;
  /** By column. A blank cell has none. */
  readonly values: readonly (Value | undefined)[];

  constructor(table: Table, inFile: RowInFile, values: readonly (Value | undefined)[]) {
    this.table = table;
    this.inFile = inFile;
    this.values = values;
  }

  /** Only for a column that is known to be filled in this row. */
  value({ index }: Column): Value {
    return this.values[index] as Value;
  }
}

/** A row that is missing would pass for a claim that was never paid, so a part of a table serves no other case. */
export function referenceFor({ trust, model }: Context, table: Table): Reference {
  const reference = trust.references?.get(table);
  const name = quote(table.reference ?? "");
  if (!reference) throw new InputError(`Not verified: the table ${name} was not given.`);
  if (reference.onlyFor?.has(model.tree.root) === false)
    throw new InputError(
      `Not verified: a review of one case kept only some rows of the table ${name}, for that case as it was sealed. Add the whole table.`,
    );
  return reference;
}
