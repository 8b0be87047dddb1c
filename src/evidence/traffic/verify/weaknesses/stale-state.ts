// W6: acting on a stale task state.
import { type Call, isSend } from "../../../../a2a/model.ts";
import { counter } from "../../../../base/collections.ts";
import { capitalize, quote } from "../../../../base/text.ts";
import { canonicalText } from "../../../../json/canonical.ts";
import { endedBefore, type TrackedTask } from "../../read/tasks.ts";
import { alsoNaming, type Observation, type Traffic, taskName } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

export function staleState(traffic: Traffic): Assessment {
  const written = traffic.tasks.all
    .map((task) => ({ task, writes: writesTo(task) }))
    .filter(({ writes }) => writes.length > 1);
  const findings = written.flatMap(({ task, writes }) => judge(task, writes, traffic));
  if (traffic.capture.source === "bundle")
    return notAssessable("a bundle keeps neither identities nor timing", findings);
  if (written.length === 0) return notApplicable("no task was written to twice", findings);
  const identified = written.every(({ writes }) => writes.every(traffic.callerOf));
  return identified
    ? clear("nobody acted on a state that another caller had changed unseen", findings)
    : notAssessable("a writer cannot be identified", findings);
}

/** A retry is not a second write. */
function writesTo({ calls }: TrackedTask): Call[] {
  const timesSent = counter<string>();
  return calls.filter(
    (call) =>
      call.outcome === "success" &&
      (call.operation === "cancel" ||
        (isSend(call) && (call.message?.id === undefined || timesSent(call.message.id) === 1))),
  );
}

/** The state and prompt that a call left its caller with. */
function viewAfter({ updates }: Call, { id }: TrackedTask): string | undefined {
  const status = updates.findLast((update) => "status" in update && update.taskId === id);
  if (!status || !("status" in status)) return undefined;
  const prompt = (status.status.message?.parts ?? []).map((part) =>
    part.kind === "text" ? part.text : part.kind === "data" ? canonicalText(part.data) : part.url,
  );
  return JSON.stringify([status.status.state, prompt]);
}

function judge(task: TrackedTask, writes: readonly Call[], { callerOf }: Traffic): Observation[] {
  const isWrite = new Set(writes);
  const hasHook = task.calls.some(({ pushConfig }) => pushConfig);
  /** By caller, the call that ended last among those that showed them the task. */
  const looks = new Map<string | undefined, Call>();
  const findings: Observation[] = [];
  let previous: Call | undefined;
  let doubt: [Call, Call] | undefined;
  for (const call of task.calls) {
    const caller = callerOf(call);
    const look = looks.get(caller?.id);
    if (previous && isWrite.has(call)) {
      const other = callerOf(previous);
      const differs = caller && other && caller.id !== other.id;
      const left = viewAfter(previous, task);
      const changed = look && left !== undefined && viewAfter(look, task) !== left;
      const overlap =
        !caller &&
        isSend(call) &&
        previous.operation === "send" &&
        call.start !== undefined &&
        !endedBefore(previous, call);
      const isInOrder = look && endedBefore(look, previous) && endedBefore(previous, call);
      if (differs && look && !changed) doubt = undefined;
      else if (differs && isInOrder && caller.named && other.named && !hasHook) {
        const message = `${quote(caller.label)} wrote to ${taskName(task)} without having seen what ${quote(other.label)} had changed in entry ${previous.entry}, and was accepted. It had last seen the task in entry ${look.entry}.`;
        findings.push(alsoNaming(observed(message, [call], [task]), [look, previous]));
      } else if (differs || overlap) doubt = [previous, call];
    }
    if (isWrite.has(call)) previous = call;
    if (call.operation !== "webhook" && viewAfter(call, task) && !((look?.end ?? 0) > (call.end ?? 0)))
      looks.set(caller?.id, call);
  }
  if (findings.length > 0 || !doubt) return findings;
  const message = `${capitalize(taskName(task))} was written to by two callers, or twice at once, in an order that cannot be shown to be safe.`;
  return [exposed(message, doubt, [task])];
}
