// The rows of a rulebook's tables in one case. They hold only what the case's root covers.
import { readExchange } from "../../../../a2a/exchange.ts";
import { memoize } from "../../../../base/collections.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { JsonPath } from "../../../../json/pointer.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../../../trust/reserved.ts";
import type { Column, Pointer, Table } from "../../../../trust/rulebook/rulebook.ts";
import { readValue, type Value } from "../../../../trust/rulebook/values.ts";
import type { Located } from "../../read/bundle.ts";
import { type CaseEvent, soleExchange } from "../../read/model.ts";
import type { Context } from "../context.ts";

/** Where a value lies, or would lie: `path` leads into the event or its exchange. */
export interface Source {
  record: Located;
  path: JsonPath;
  node: JsonNode | undefined;
}

/** "absent" includes null. "no list" is every column of an event whose `each` is not a list. */
export type Cell = Value | "absent" | "wrong type" | "no list";

/** An item of an event's list. */
interface Item {
  node: JsonNode;
  position: number;
  /** The cells that lie outside the list. Its rows share them, so that each is read once. */
  eventCells: Cell[];
}

export class Row {
  readonly table: Table;
  readonly event: CaseEvent;
  /** Its position in the event's list, in a table with `each`. */
  readonly position: number | undefined;
  /** The event has no list where the table expects one. This one row stands for all that it should have. */
  readonly lacksList: boolean;
  readonly #context: Context;
  readonly #item: Item | undefined;
  readonly #cells: Cell[] = [];

  constructor(context: Context, table: Table, event: CaseEvent, item?: Item) {
    this.table = table;
    this.event = event;
    this.position = item?.position;
    this.lacksList = table.each !== undefined && !item;
    this.#context = context;
    this.#item = item;
  }

  cell(column: Column): Cell {
    const cells = this.#item && column.pointer.root !== "item" ? this.#item.eventCells : this.#cells;
    cells[column.index] ??= this.#read(column);
    return cells[column.index] as Cell;
  }

  /** Only for a column that is known to be readable in this row. */
  value(column: Column): Value {
    return this.cell(column) as Value;
  }

  /** Without a column, or without the list, it is where the row itself lies. */
  sourceOf(column?: Column): Source {
    const { each } = this.table;
    if (column && !this.lacksList && column.pointer.root !== "item")
      return sourceAt(this.#context, this.event, column.pointer);
    const list = sourceAt(this.#context, this.event, each ?? { root: "event", steps: [] });
    if (this.position === undefined) return list;
    const steps = column?.pointer.steps ?? [];
    return { ...list, path: [...list.path, this.position, ...steps], node: follow(this.#item?.node, steps) };
  }

  #read({ pointer, type }: Column): Cell {
    if (this.lacksList) return "no list";
    const node =
      pointer.root === "item"
        ? follow(this.#item?.node, pointer.steps)
        : nodeAt(this.#context, this.event, pointer);
    if (!node || node.type === "null") return "absent";
    return readValue(node, type, this.table.utcOffset) ?? "wrong type";
  }
}

const rowsByTable: (context: Context) => (table: Table) => readonly Row[] = memoize((context) =>
  memoize((table) => {
    const events = context.byType.get(table.eventType) ?? [];
    const amended = table.latest ? amendedAmong(events) : undefined;
    return events.flatMap((event) => {
      if (amended?.has(event)) return [];
      const list = table.each && nodeAt(context, event, table.each);
      if (list?.type !== "array") return new Row(context, table, event);
      const eventCells: Cell[] = [];
      return list
        .items()
        .map((node, position) => new Row(context, table, event, { node, position, eventCells }));
    });
  }),
);

/** In leaf order. */
export function rowsOf(context: Context, table: Table): readonly Row[] {
  return rowsByTable(context)(table);
}

/** The events that a later one of the same type names as a direct predecessor. */
export function amendedAmong(ofOneType: readonly CaseEvent[]): Set<CaseEvent> {
  return new Set(
    ofOneType.flatMap(({ links, type, sequence }) =>
      links.flatMap(({ from }) => (from?.type === type && from.sequence < sequence ? from : [])),
    ),
  );
}

/** What `/data` stands for: the event's payload, or else its Artifact's data, if the root covers that. */
export function dataOf({ trusted }: Context, event: CaseEvent): Source {
  const payload = event.node.member("payload");
  const exchange = payload ? undefined : soleExchange(event);
  const isCovered =
    exchange &&
    (event.payloadMatches.length > 0 ||
      event.node.get("envelope_commitment")?.is(exchange.hash) ||
      trusted?.envelopeHashes?.get(event.id) === exchange.hash);
  const data = isCovered ? dataIn(exchange) : undefined;
  return data ?? { record: event, path: ["payload"], node: payload };
}

const dataIn: (exchange: Located) => Source | undefined = memoize((exchange) => {
  const { data } = readExchange(exchange.node);
  return data && { record: exchange, path: data.path, node: data.node };
});

function nodeAt(context: Context, event: CaseEvent, { root, steps }: Pointer): JsonNode | undefined {
  if (root === "data") return follow(dataOf(context, event).node, steps);
  return UNCOMMITTED_EVENT_FIELDS.has(steps[0] ?? "") ? undefined : follow(event.node, steps);
}

function sourceAt(context: Context, event: CaseEvent, pointer: Pointer): Source {
  const { record, path } = pointer.root === "data" ? dataOf(context, event) : { record: event, path: [] };
  return { record, path: [...path, ...pointer.steps], node: nodeAt(context, event, pointer) };
}

function follow(start: JsonNode | undefined, steps: readonly string[]): JsonNode | undefined {
  let node = start;
  for (const step of steps) node = node?.type === "array" ? itemAt(node, step) : node?.member(step);
  return node;
}

function itemAt(list: JsonNode, step: string): JsonNode | undefined {
  return /^(0|[1-9]\d*)$/.test(step) ? list.items()[Number(step)] : undefined;
}
