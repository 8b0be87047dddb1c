// Which records belong beside which. An aid to reading: no decision depends on it.

import type { Context } from "../../../../core/context.ts";
import type { Located } from "../../../../core/format/bundle.ts";
import type { CaseEvent } from "../../../../core/format/model.ts";
import type { JsonPath } from "../../../../json/pointer.ts";

/** An event, or one item of a list in it. */
export interface Entry {
  event: CaseEvent;
  position: number | undefined;
}

/** Like records: one column of a side-by-side table. */
export interface Side<E extends Entry = Entry> {
  label: string;
  eventType: string;
  entries: readonly E[];
  valuesOf(entry: E): { label: string; record: Located; path: JsonPath }[];
}

/** Entries of the two sides belong together when they have the same key. */
export type Match = [End, End];

export interface End {
  side: Side;
  keyOf(entry: Entry): unknown;
}

/** The other types that events of this type rest on directly. */
export function predecessorTypes({ byType }: Context, type: string): string[] {
  const types = new Set<string>();
  for (const { links } of byType.get(type) ?? [])
    for (const { from } of links) if (from) types.add(from.type);
  types.delete(type);
  return [...types];
}
