import { memoize } from "../../base/collections.ts";
import type { CaseEvent, CaseModel, Link } from "./model.ts";

// Built on first use: a sound case that nobody opens never needs them.

export const eventsByKey: (model: CaseModel) => ReadonlyMap<string, CaseEvent> = memoize(
  (model) => new Map(model.events.map((event) => [event.key, event])),
);

export const linksByKey: (model: CaseModel) => ReadonlyMap<string, Link> = memoize(
  (model) => new Map(model.links.map((link) => [link.key, link])),
);
