import { Runner } from "../../../base/job.ts";
import type { VerifiedCase } from "../../../evidence/case/index.ts";
import {
  type EventPage,
  type EventQuery,
  eventPage,
  searchEvents,
} from "../../../evidence/case/views/index.ts";
import type { OpenResults } from "../open-results.ts";

/** The last search in each case is kept, so that turning a page or coming back to the pane does not start it again. */
const lastSearch = new WeakMap<
  VerifiedCase,
  { text: string; keys: Promise<Set<string>>; stop: AbortController }
>();

export async function events(open: OpenResults, id: string, query: EventQuery): Promise<EventPage> {
  const verified = open.case(id);
  const { text } = query;
  let search = lastSearch.get(verified);
  if (search?.text !== text) {
    search?.stop.abort();
    lastSearch.delete(verified);
    if (text.trim() === "") return eventPage(verified, query, undefined);
    const stop = new AbortController();
    search = { text, stop, keys: new Runner({ signal: stop.signal }).run(searchEvents(verified, text)) };
    lastSearch.set(verified, search);
  }
  return eventPage(verified, query, await search.keys);
}
