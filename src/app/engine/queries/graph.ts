import { memoize } from "../../../base/collections.ts";
import { type Job, Runner } from "../../../base/job.ts";
import type { VerifiedCase } from "../../../evidence/case/index.ts";
import { isCase, scopesOf } from "../../../evidence/case/index.ts";
import {
  edgeLeavesOf,
  recordsPage,
  sideBySide,
  timelineOf,
  treeWindow,
} from "../../../evidence/case/views/index.ts";
import { type FoldedGraph, fold } from "../../../graph/fold.ts";
import type { Graph } from "../../../graph/graph.ts";
import type { ResultDetails } from "../../../views/details.ts";
import type { OpenResults } from "../open-results.ts";

const LARGE = 5000;

const graphOf: (details: ResultDetails) => Graph = memoize((details) => details.graph());

/** The last folding of each result is kept, so that returning to the graph does not repeat it. */
const lastFolding = new WeakMap<ResultDetails, FoldedGraph>();

export function graph(open: OpenResults, id: string, pinned: readonly string[]): FoldedGraph {
  const details = open.details(id);
  const last = lastFolding.get(details);
  if (last && JSON.stringify(last.pinned) === JSON.stringify(pinned)) return last;
  if (!last && isCase(details)) prepareViewsSoon(details.verified, open.signal);
  const folded = fold(graphOf(details), { pinned });
  lastFolding.set(details, folded);
  return folded;
}

/**
 * For a large case, builds the indexes of the other panes before anyone opens them. The work starts after the
 * current answer has been sent. An error is ignored here, because it will recur in its own pane and be shown there.
 */
function prepareViewsSoon(verified: VerifiedCase, signal: AbortSignal): void {
  setTimeout(() => new Runner({ signal }).run(prepareViews(verified)).catch(() => undefined));
}

function* prepareViews(verified: VerifiedCase): Job<void> {
  const { model } = verified.context;
  const steps = [
    () => scopesOf(verified),
    () => recordsPage(verified, 0),
    () => sideBySide(verified, {}),
    () => timelineOf(verified, 0),
    () => edgeLeavesOf(model),
    () => treeWindow(verified, undefined),
  ];
  for (const [done, step] of model.events.length > LARGE ? steps.entries() : []) {
    yield { stage: "Preparing views", done, total: steps.length };
    step();
  }
}
