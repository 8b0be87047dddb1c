// With a large case open, the indexes behind the other tabs are built before anyone clicks on them.
import type { Task } from "../../base/task.ts";
import { scopesOf } from "../../evidence/case/explain/scopes.ts";
import type { VerifiedCase } from "../../evidence/case/verify.ts";
import { storyOf } from "../../evidence/case/views/story.ts";
import { edgeLeavesOf } from "../../evidence/case/views/tree.ts";

const LARGE = 5000;

export function* prepareViews(verified: VerifiedCase): Task<void> {
  const { model } = verified.context;
  const steps = [() => scopesOf(verified), () => storyOf(verified), () => edgeLeavesOf(model)];
  for (const [done, step] of model.events.length > LARGE ? steps.entries() : []) {
    yield { stage: "Preparing views", done, total: steps.length };
    step();
  }
}
