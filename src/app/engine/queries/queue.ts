import type { Job } from "../../../base/job.ts";
import { isCase } from "../../../evidence/case/index.ts";
import { valueHolding } from "../../../evidence/case/views/index.ts";
import { latestSearch } from "../latest-search.ts";
import type { OpenResults } from "../open-results.ts";

const search = latestSearch(function* (open: OpenResults, text: string): Job<Map<string, string>> {
  const found = new Map<string, string>();
  const all = text === "" ? [] : [...(open.evaluation?.allDetails ?? [])];
  for (const [done, [id, details]] of all.entries()) {
    // The first search of a long queue reads every case, and must not hold up a click.
    yield { stage: "Searching", done, total: all.length };
    open.signal.throwIfAborted();
    const value = isCase(details) ? valueHolding(details.verified.context, text) : undefined;
    if (value !== undefined) found.set(id, value);
  }
  return found;
});

/** By the id of each case that has one: a value in a rulebook's column that holds the text. */
export function valuesHolding(open: OpenResults, text: string): Promise<Map<string, string>> {
  // The answer is kept, so none may be given while the cases are still being verified.
  return search(open, open.evaluation ? text : "");
}
