// What else a list of roots says of each case, such as its provider or due date.
import { maskValue } from "../../a2a/secrets.ts";
import { counter } from "../../base/collections.ts";
import { truncate } from "../../base/text.ts";
import type { RootRecord } from "../../core/anchors/root.ts";
import { looksLikeRoot, type Row, SECRET_LABEL, type Table } from "./table.ts";

const COLUMNS_KEPT = 30;
const LONGEST_CELL = 200;

/** A column of long hex strings is left out: it tells a reviewer nothing, and may hold keys. */
export function otherColumnsReader({ header, columns, body }: Table): (row: Row) => RootRecord["columns"] {
  const timesSeen = counter<string>();
  const others = (header?.cells ?? [])
    .map((heading, index) => ({ heading: oneLine(heading), index }))
    .filter(({ heading, index }) => heading !== "" && !Object.values(columns).includes(index))
    .slice(0, COLUMNS_KEPT)
    .filter(
      ({ heading, index }) =>
        !SECRET_LABEL.test(heading) && !body.some(({ cells }) => isHexString(cells[index] ?? "")),
    )
    .map(({ heading, index }) => {
      const repeat = timesSeen(heading);
      return { heading: repeat > 1 ? `${heading} (${repeat})` : heading, index };
    });
  return ({ cells }: Row): RootRecord["columns"] =>
    others.length === 0
      ? undefined
      : others.map(({ heading, index }) => [heading, oneLine(maskValue([heading], cells[index] ?? ""))]);
}

function isHexString(cell: string): boolean {
  return !cell.includes(" ") && looksLikeRoot(cell);
}

function oneLine(cell: string): string {
  return truncate(cell.replace(/\s+/g, " "), LONGEST_CELL);
}
