import type { Job } from "../../../base/job.ts";
import type { VerifiedCase } from "../../../evidence/case/index.ts";
import {
  type EventPage,
  type EventQuery,
  eventPage,
  searchEvents,
} from "../../../evidence/case/views/index.ts";
import { latestSearch } from "../latest-search.ts";
import type { OpenResults } from "../open-results.ts";

const search = latestSearch(function* (verified: VerifiedCase, text: string): Job<Set<string> | undefined> {
  return text.trim() === "" ? undefined : yield* searchEvents(verified, text);
});

export async function events(open: OpenResults, id: string, query: EventQuery): Promise<EventPage> {
  const verified = open.case(id);
  return eventPage(verified, query, await search(verified, query.text));
}
