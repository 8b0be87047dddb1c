import { isCase } from "../../../evidence/case/index.ts";
import { valueHolding } from "../../../evidence/case/views/index.ts";
import type { OpenResults } from "../open-results.ts";

/** By the id of each case that has one: a value in a rulebook's column that holds the text. */
export function valuesHolding(open: OpenResults, text: string): Map<string, string> {
  const found = new Map<string, string>();
  if (text === "") return found;
  for (const [id, details] of open.evaluation?.allDetails ?? []) {
    const value = isCase(details) ? valueHolding(details.verified.context, text) : undefined;
    if (value !== undefined) found.set(id, value);
  }
  return found;
}
