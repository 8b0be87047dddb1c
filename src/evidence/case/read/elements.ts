// Events and links by their keys. A key spells its event's id, so no index of the whole case is needed.
import { memoize } from "../../../base/collections.ts";
import { eventIdIn, linkTargetIn } from "./keys.ts";
import type { CaseEvent, CaseModel, Link } from "./model.ts";

const FEW_LINKS = 8;

export function eventAt({ byId }: CaseModel, key: string): CaseEvent | undefined {
  const [id, copy] = eventIdIn(key);
  const event = byId.get(id)?.[copy - 1];
  return event?.key === key ? event : undefined;
}

const linksByKey: (event: CaseEvent) => ReadonlyMap<string, Link> = memoize(
  ({ links }) => new Map(links.map((link) => [link.key, link])),
);

export function linkAt(model: CaseModel, key: string): Link | undefined {
  const event = eventAt(model, linkTargetIn(key));
  if (!event) return undefined;
  return event.links.length > FEW_LINKS
    ? linksByKey(event).get(key)
    : event.links.find((link) => link.key === key);
}
