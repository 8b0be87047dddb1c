import { InputError } from "../../../base/input-error.ts";
import { eventAt } from "../../../evidence/case/index.ts";
import { statementOf, uncheckedGraphOf } from "../../../evidence/case/views/index.ts";
import { type FoldedGraph, fold } from "../../../graph/fold.ts";
import type { Statement } from "../../../views/facts.ts";
import type { OpenResults } from "../open-results.ts";
import type { FirstCase } from "../previews.ts";

export function firstCases(open: OpenResults): FirstCase[] {
  return open.previews?.list() ?? [];
}

/** `problem` says why the case cannot be drawn, as when its profile has not been given. */
export async function previewGraph(
  open: OpenResults,
  id: string,
  pinned: readonly string[],
): Promise<{ graph?: FoldedGraph; problem?: string }> {
  try {
    return { graph: fold(uncheckedGraphOf(await open.readable(id)), { pinned }) };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** With no key, that of the final claim. */
export async function previewStatement(
  open: OpenResults,
  id: string,
  key: string | undefined,
): Promise<Statement | undefined> {
  const readable = await open.readable(id);
  const { model, finalClaim } = readable.context;
  const event = key === undefined ? finalClaim : eventAt(model, key);
  return event && statementOf(readable, event);
}
