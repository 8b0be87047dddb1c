import { Runner } from "../../../base/job.ts";
import type { VerifiedCase } from "../../../evidence/case/index.ts";
import {
  type EventPage,
  type EventQuery,
  eventPage,
  searchEvents,
} from "../../../evidence/case/views/index.ts";
import type { OpenResults } from "../open-results.ts";

/** The last search in each case is kept, so that turning a page does not repeat it. */
const lastSearch = new WeakMap<VerifiedCase, { text: string; keys: Set<string> }>();
let searching = new AbortController();

export async function events(open: OpenResults, id: string, query: EventQuery): Promise<EventPage> {
  const verified = open.case(id);
  const { text } = query;
  searching.abort();
  if (text.trim() === "") return eventPage(verified, query, undefined);
  let search = lastSearch.get(verified);
  if (search?.text !== text) {
    searching = new AbortController();
    search = { text, keys: await new Runner({ signal: searching.signal }).run(searchEvents(verified, text)) };
    lastSearch.set(verified, search);
  }
  return eventPage(verified, query, search.keys);
}
