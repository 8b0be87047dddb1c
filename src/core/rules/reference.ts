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
