import { type Job, Runner } from "../../base/job.ts";

/**
 * Runs one search at a time in each subject. Searches take turns with the reviewer's clicks, so a new text stops the
 * last search. The same text shares its answer, so turning a page does not search again.
 */
export function latestSearch<Subject extends object, Found>(
  search: (subject: Subject, text: string) => Job<Found>,
): (subject: Subject, text: string) => Promise<Found> {
  const latest = new WeakMap<Subject, { text: string; found: Promise<Found>; stop: AbortController }>();
  return (subject: Subject, text: string): Promise<Found> => {
    const last = latest.get(subject);
    if (last?.text === text) return last.found;
    last?.stop.abort();
    const stop = new AbortController();
    const found = new Runner({ signal: stop.signal }).run(search(subject, text));
    latest.set(subject, { text, found, stop });
    return found;
  };
}
