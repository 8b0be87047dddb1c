// Finds events and links by their keys. The indexes are built on first use, since most runs need none.
import { memoize } from "../../base/collections.ts";
import type { CaseEvent, CaseModel, Link } from "../../core/format/model.ts";

export function eventAt(model: CaseModel, key: string): CaseEvent | undefined {
  // Nearly every event has its id as its key, so only the others need an index of their own.
  const event = model.byId.get(key)?.[0];
  return event?.key === key ? event : otherEventsByKey(model).get(key);
}

export function linkAt(model: CaseModel, key: string): Link | undefined {
  return eventAt(model, key) ? undefined : linksByKey(model).get(key);
}

/** The id of the inspector's section for an event's exchange. A what-if edit names the exchange by it. */
export function exchangeSectionId(index: number): string {
  return `exchange-${index + 1}`;
}

const otherEventsByKey: (model: CaseModel) => ReadonlyMap<string, CaseEvent> = memoize(
  ({ events }) => new Map(events.filter(({ id, key }) => key !== id).map((event) => [event.key, event])),
);

const linksByKey: (model: CaseModel) => ReadonlyMap<string, Link> = memoize(
  ({ links }) => new Map(links.map((link) => [link.key, link])),
);
