// With a large case open, the indexes behind the other tabs are built before anyone clicks on them.
import { type Job, Runner } from "../../base/job.ts";
import { scopesOf } from "../../evidence/case/explain/scopes.ts";
import type { VerifiedCase } from "../../evidence/case/verify/verify.ts";
import { storyOf } from "../../evidence/case/views/story.ts";
import { edgeLeavesOf } from "../../evidence/case/views/tree.ts";

const LARGE = 5000;

/** It begins once the answer in hand has gone. A step that fails will fail again, and be shown, in its own pane. */
export function prepareViewsSoon(verified: VerifiedCase, signal: AbortSignal): void {
  setTimeout(() => new Runner({ signal }).run(prepareViews(verified)).catch(() => undefined));
}

function* prepareViews(verified: VerifiedCase): Job<void> {
  const { model } = verified.context;
  const steps = [() => scopesOf(verified), () => storyOf(verified), () => edgeLeavesOf(model)];
  for (const [done, step] of model.events.length > LARGE ? steps.entries() : []) {
    yield { stage: "Preparing views", done, total: steps.length };
    step();
  }
}
