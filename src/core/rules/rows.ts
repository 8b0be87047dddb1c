// The rows of a rulebook's tables in one case. They hold only what the case's root covers.

import { memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import type { JsonPath } from "../../json/pointer.ts";
import { retriedIn } from "../checks/tasks.ts";
import type { Context } from "../context.ts";
import { anchoredExchange, type Content, contentsOf, lacksContent, PAYLOAD } from "../format/contents.ts";
import type { CaseEvent } from "../format/model.ts";
import { supersededBy } from "../format/party.ts";
import type { Reference } from "./reference.ts";
import { type Column, defaultOf, type Pointer, type Table } from "./rulebook.ts";
import { follow, isBlocked, startsOf } from "./starts.ts";
import { keyOf, readValue, type Value } from "./values.ts";

/** Where a value lies, or would lie. */
export type Source = Omit<Content, "node"> & { node: JsonNode | undefined };

/** An event has no one list where its table expects one. */
type ListFault = "no list" | "ambiguous";

/** "absent" includes null. "ambiguous": the contents that have the value disagree. */
export type Cell = Value | "absent" | "wrong type" | ListFault;

/** An item of an event's list. */
interface Item {
  position: number;
  /** The item in each of the contents that has the list. */
  copies: readonly Content[];
  /** The cells that lie outside the list. Its rows share them, so that each is read once. */
  eventCells: Cell[];
}

export class Row {
  readonly table: Table;
  readonly event: CaseEvent;
  /** Its position in the event's list, in a table with `each`. */
  readonly position: number | undefined;
  /** If set, this one row stands for all that the event should have, and it is the cell of every column. */
  readonly listFault: ListFault | undefined;
  readonly #context: Context;
  readonly #item: Item | undefined;
  readonly #cells: Cell[] = [];

  constructor(context: Context, table: Table, event: CaseEvent, item?: Item | ListFault) {
    this.table = table;
    this.event = event;
    this.#context = context;
    if (typeof item === "string") this.listFault = item;
    else this.#item = item;
    this.position = this.#item?.position;
  }

  cell(column: Column): Cell {
    const cells = this.#item && column.pointer.root !== "item" ? this.#item.eventCells : this.#cells;
    cells[column.index] ??= this.listFault ?? this.#read(column);
    return cells[column.index] as Cell;
  }

  /** Only for a column that is known to be readable in this row. */
  value(column: Column): Value {
    return this.cell(column) as Value;
  }

  /** Each place that has the value or, if none has, the first that could. Without a column, those of the row itself. */
  sourcesOf(column?: Column): [Source, ...Source[]] {
    const pointer = (this.listFault ? undefined : column?.pointer) ?? this.#ownPointer();
    const starts = this.#startsOf(pointer);
    const [
      first = { record: this.event, place: PAYLOAD, path: ["payload"], isText: false, node: undefined },
    ] = starts;
    const [found = at(first, pointer.steps, undefined), ...others] = lookUp(starts, pointer.steps);
    return [found, ...others];
  }

  /** For an ambiguous cell: the first place that has the value, and the first that disagrees with it. */
  disagreeingSources(column?: Column): [Source, Source] {
    const [first, ...others] = this.sourcesOf(column);
    const read = ({ node }: Source): Cell => valueAs(column as Column, node as JsonNode) ?? "wrong type";
    const differs = (other: Source): boolean =>
      this.listFault ? lengthOf(other) !== lengthOf(first) : !agree(read(first), read(other));
    return [first, others.find(differs) as Source];
  }

  #ownPointer(): Pointer {
    return this.#item ? { root: "item", steps: [] } : (this.table.each ?? { root: "event", steps: [] });
  }

  #startsOf(pointer: Pointer): readonly Content[] {
    return pointer.root === "item"
      ? (this.#item?.copies ?? [])
      : startsOf(this.#context, this.table, this.event, pointer);
  }

  #read(column: Column): Cell {
    const starts = this.#startsOf(column.pointer);
    let cell: Cell = "absent";
    for (const start of starts) {
      const node = follow(start.node, column.pointer.steps);
      if (!node) continue;
      const read = valueAs(column, node) ?? "wrong type";
      if (cell === "absent") cell = read;
      else if (!agree(cell, read)) return "ambiguous";
    }
    const fallback = cell === "absent" && defaultOf(column);
    return fallback && this.#leavesOut(column.pointer, starts) ? fallback : cell;
  }

  /** A default stands for a member that a record leaves out, and never for a record that is withheld or disguised. */
  #leavesOut({ root, steps }: Pointer, starts: readonly Content[]): boolean {
    const isInContents = root === "data" || (root === "event" && steps[0] === "payload");
    if (isInContents && (starts.length === 0 || lacksContent(this.event))) return false;
    return !starts.some(({ node }) => isBlocked(node, steps));
  }
}

export function valueAs({ type, table, unit }: Column, node: JsonNode): Value | undefined {
  return readValue(node, type, table.utcOffset, unit);
}

/** Undefined for anything but a list. */
function lengthOf({ node }: Source): number | undefined {
  return node?.type === "array" ? node.items().length : undefined;
}

function agree(a: Cell, b: Cell): boolean {
  return typeof a === "string" || typeof b === "string" ? a === b : keyOf(a) === keyOf(b);
}

const rowsByTable: (context: Context) => (table: Table) => readonly Row[] = memoize((context) =>
  memoize((table) => {
    const events = context.byType.get(table.eventType) ?? [];
    const amended = amendedIn(context, table);
    return events
      .filter((event) => !amended.has(event) && !isReplacedByRetry(context, event))
      .flatMap((event) =>
        table.each ? itemRows(context, table, event, table.each) : new Row(context, table, event),
      );
  }),
);

/** In leaf order. */
export function rowsOf(context: Context, table: Table): readonly Row[] {
  return rowsByTable(context)(table);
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

/** The events that a later one of the same type and party names as a direct predecessor. */
export function amendedAmong(context: Context, events: readonly CaseEvent[]): Set<CaseEvent> {
  return new Set(events.flatMap((event) => supersededBy(context, event)));
}

/** The events that the table leaves out as amended. */
export function amendedIn(context: Context, table: Table): Set<CaseEvent> {
  const isAmendment = ([earlier, later]: readonly [Row, Row]): boolean =>
    table.latestBy.every(
      (column) => typeof earlier.cell(column) !== "string" && agree(earlier.cell(column), later.cell(column)),
    );
  return new Set(successionsIn(context, table).flatMap((pair) => (isAmendment(pair) ? pair[0].event : [])));
}

/** In a table with `latest`: each event, with a later one that amends it if the two agree in `latestBy`. */
export function successionsIn(context: Context, table: Table): [earlier: Row, later: Row][] {
  const rowOf = memoize((event: CaseEvent) => new Row(context, table, event));
  return ((table.latest && context.byType.get(table.eventType)) || []).flatMap((later) =>
    supersededBy(context, later).map((earlier): [Row, Row] => [rowOf(earlier), rowOf(later)]),
  );
}

/** A state that the root does not cover can be changed after sealing, so it must not hide values that it does cover. */
function isReplacedByRetry(context: Context, event: CaseEvent): boolean {
  if (!event.remarks.unfinished || !retriedIn(context).has(event)) return false;
  return anchoredExchange(context, event) !== undefined || contentsOf(context, event).length === 0;
}

/** Lists of one length are read item by item, so a second copy that omits a member disagrees in nothing. */
function itemRows(context: Context, table: Table, event: CaseEvent, each: Pointer): Row[] {
  const lists = lookUp(startsOf(context, table, event, each), each.steps);
  const items = lists.map(({ node }) => (node.type === "array" ? node.items() : undefined));
  const [first] = items;
  if (items.some((other) => other?.length !== first?.length))
    return [new Row(context, table, event, "ambiguous")];
  if (!first) return [new Row(context, table, event, "no list")];
  const eventCells: Cell[] = [];
  return first.map((_, position) => {
    const copies = lists.map((list, index) => at(list, [position], items[index]?.[position] as JsonNode));
    return new Row(context, table, event, { position, copies, eventCells });
  });
}

function lookUp(starts: readonly Content[], steps: readonly string[]): Content[] {
  return starts.flatMap((start) => {
    const node = follow(start.node, steps);
    return node ? at(start, steps, node) : [];
  });
}

/** A JSON Pointer cannot lead into a text, so the path of a value in a text Part ends at that text. */
function at<Node>(
  { record, place, path, isText }: Source,
  steps: JsonPath,
  node: Node,
): Omit<Source, "node"> & { node: Node } {
  return { record, place, path: isText ? path : [...path, ...steps], isText, node };
}
