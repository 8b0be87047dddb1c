// The queue's columns of values: a rulebook's summary, and the other columns of the list of roots.
import Big from "big.js";
import { groupBy, unique } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { listOf, quote } from "../../base/text.ts";
import { anchors, type GivenRoot } from "../../core/anchors/root.ts";
import { isCase, readableIn, summaryValuesOf } from "../../evidence/case/index.ts";
import type { Judged } from "../../views/basis.ts";

export interface ValueColumn {
  key: string;
  from: "rulebook" | "list";
  /** Its name in the rulebook, such as `claim.total`, or its heading in the list. */
  name: string;
  /** In a queue, no two columns have the same. */
  label: string;
  isPrivate: boolean;
  /** The rulebook reads it as a number, so a point in it is a decimal point. */
  isNumber: boolean;
}

export interface Cell {
  column: ValueColumn;
  text: string;
}

const BETWEEN_VALUES = "; ";

/** Nobody has said that a list's columns are free of patient data, so they too are exported only when chosen. */
function mustBeChosen({ from, isPrivate }: ValueColumn): boolean {
  return isPrivate || from === "list";
}

export function columnNamed(wanted: string, columns: readonly ValueColumn[]): ValueColumn {
  const column = columns.find(({ name }) => name === wanted);
  if (column) return column;
  const known = listOf(
    columns.map(({ name }) => quote(name)),
    40,
  );
  throw new InputError(`The queue has no column ${quote(wanted)}. It has ${known || "none"}.`);
}

/** The keys of the columns that need not be chosen, and of those that are chosen by name. */
export function keysWith(names: readonly string[], columns: readonly ValueColumn[]): string[] {
  for (const name of names) columnNamed(name, columns);
  return columns
    .filter((column) => !mustBeChosen(column) || names.includes(column.name))
    .map(({ key }) => key);
}

/** None unless the rules were run: the values of an altered case are not to be relied on. */
export function rulebookCells(details: Judged): Cell[] {
  if (!isCase(details) || !details.result.summary_values) return [];
  const { context } = details.verified;
  const declared = context.rulebooks.flatMap(({ summary }) => summary);
  const reported = [...details.result.summary_values];
  return summaryValuesOf(context).flatMap(
    ({ column: name, label, type, private: isPrivate, values: own }, index) => {
      // In an export, the result has masked what repeats a private value.
      const values = (!isPrivate && reported.shift()?.values) || own;
      if (values.length === 0) return [];
      const isNumber = type === "number";
      const key = JSON.stringify([name, label, type, isPrivate]);
      // Two payments of 100 must not pass for one, or a sum would be short.
      const records = isNumber && declared[index] ? readableIn(context, declared[index]).length : 0;
      const plain = values.map((value) =>
        isNumber && /^[\d.-]+e[\d+-]+$/i.test(value) ? new Big(value).toFixed() : value,
      );
      const text = plain.join(BETWEEN_VALUES) + (records > values.length ? ` (in ${records} records)` : "");
      return [{ column: { key, from: "rulebook" as const, name, label, isPrivate, isNumber }, text }];
    },
  );
}

/** What the sender's own list says of a case is not shown as the office's. */
export function listCellsByCase(roots: readonly GivenRoot[]): Map<string | undefined, Cell[]> {
  const byCase = groupBy(roots.filter(anchors), ({ caseId }) => caseId);
  return new Map(
    [...byCase].map(([caseId, rows]) => {
      const filled = rows.flatMap(({ columns = [] }) => columns).filter(([, text]) => text !== "");
      const cells = [...groupBy(filled, ([heading]) => heading)].map(([heading, all]) => ({
        column: listColumn(heading),
        text: unique(all.map(([, text]) => text)).join(BETWEEN_VALUES),
      }));
      return [caseId, cells];
    }),
  );
}

function listColumn(name: string): ValueColumn {
  return { key: JSON.stringify([name]), from: "list", name, label: name, isPrivate: false, isNumber: false };
}

/** The rulebooks' columns come first. */
export function columnsOf(cells: readonly Cell[]): ValueColumn[] {
  const columns = [...new Map(cells.map(({ column }) => [column.key, column])).values()];
  const [ofRulebooks, ofList] = ["rulebook", "list"].map((wanted) =>
    columns.filter(({ from }) => from === wanted),
  ) as [ValueColumn[], ValueColumn[]];
  const told = (column: ValueColumn, rivals: readonly ValueColumn[], mark: string): ValueColumn =>
    rivals.some((rival) => rival !== column && rival.label.toLowerCase() === column.label.toLowerCase())
      ? { ...column, label: `${column.label} (${mark})` }
      : column;
  return [
    ...ofRulebooks.map((column) => told(column, ofRulebooks, column.name)),
    ...ofList.map((column) => told(column, ofRulebooks, "list")),
  ];
}
