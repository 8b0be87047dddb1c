import { Runner } from "../../../base/job.ts";
import { isCase } from "../../../evidence/case/index.ts";
import { valueHolding } from "../../../evidence/case/views/index.ts";
import type { OpenResults } from "../open-results.ts";

/** By the id of each case that has one: a value in a rulebook's column that holds the text. */
export async function valuesHolding(open: OpenResults, text: string): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const all = text === "" ? [] : [...(open.evaluation?.allDetails ?? [])];
  const runner = new Runner({ signal: open.signal });
  for (const [done, [id, details]] of all.entries()) {
    // The first search of a long queue reads every case, and must not hold up a click.
    await runner.pause({ stage: "Searching", done, total: all.length });
    const value = isCase(details) ? valueHolding(details.verified.context, text) : undefined;
    if (value !== undefined) found.set(id, value);
  }
  return found;
}
