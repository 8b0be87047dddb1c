// Task Evidence in a JSON document of its own: a Task, a bare bundle, or the wrapper of the vector files.

import { isDefined } from "../../../../base/collections.ts";
import { InputError } from "../../../../base/input-error.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import type { JsonNode } from "../../../../json/node.ts";
import { LocatedJson } from "../located-json.ts";
import { type TaskEvidence, withMissing } from "./evidence.ts";
import { bundlesOf, isBundle, messagesOf, showsExtension, type TaskView, taskView } from "./task-view.ts";

/** Undefined for a document with no trace of the extension. `path` is where it lies in the input. */
export function taskEvidenceIn(
  document: JsonNode,
  input: string,
  path: string = "",
): TaskEvidence | undefined {
  if (document.type !== "object") return undefined;
  const top = new LocatedJson(document, path);
  const loose = looksLikeBundle(document) ? top : top.get("evidenceBundle");
  const [opening, closing] = [tasksIn(top.get("firstTask")), [top, top.get("finalTask")].flatMap(tasksIn)];
  const shows = [...opening, ...closing].some((located) => showsExtension(located.node));
  if (!shows && !(loose && looksLikeBundle(loose.node))) return undefined;

  const [earlier, final] = [opening, closing].map(([located, rival]) => {
    // Otherwise a reader could be shown one Task while the record was compared with the other.
    if (located && rival)
      throw new InputError(
        `It holds a Task at ${located.path || "its top"} and another at ${rival.path}, so it is ambiguous which is meant.`,
      );
    return located && taskView(located);
  });
  // Another Task's acceptance says nothing about this one.
  const first = final && earlier?.id !== final.id ? undefined : earlier;
  const task = final ?? (first && (isTerminal(first.state) || !loose) ? first : undefined);
  const snapshots = [first, final].filter(isDefined);
  const carriers = snapshots.filter((view) => view === task || isTerminal(view.state)).reverse();
  const messagesIn = (view: TaskView | undefined): LocatedJson[] => (view ? messagesOf(view) : []);
  return {
    input,
    path,
    taskId: (task ?? first)?.id,
    offeredTrust: document.get("trustConfig"),
    bundles: (loose ? [loose] : []).concat(carriers.flatMap(bundlesOf)),
    task,
    first,
    snapshots,
    messages: withMissing(messagesIn(final), messagesIn(first)),
  };
}

/** Wider than `isBundle`, so that a bundle which has lost a member is still verified. */
function looksLikeBundle(node: JsonNode): boolean {
  const has = (name: string): boolean => node.member(name) !== undefined;
  return isBundle(node) || (has("recordProfile") && (has("taskEvidencePayload") || has("capsule")));
}

function tasksIn(located: LocatedJson | undefined): LocatedJson[] {
  const result = located?.get("result");
  return [located, located?.get("task"), result, result?.get("task")]
    .filter(isDefined)
    .filter((task) => task.get("id") && task.get("status")?.node.type === "object");
}
