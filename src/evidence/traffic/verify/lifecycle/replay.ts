// The few things that the specification really forbids. A false alarm on honest traffic is the
// worst fault here, so every rule needs an order that can be proved.

import { asksForStream, type Call, isAtRest, isSend } from "../../../../a2a/model.ts";
import { counter, groupBy } from "../../../../base/collections.ts";
import { capitalize, quote } from "../../../../base/text.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import type { Finding } from "../../../../report/report.ts";
import { endedBefore, lastState, precedes, type Sighting, type TrackedTask } from "../../read/tasks.ts";
import { agentName, bodyLacking, lifecycleFinding, type Traffic, taskName } from "../traffic.ts";
import { pathOf } from "./path.ts";

export function replayTask(task: TrackedTask, { capture }: Traffic): Finding[] {
  return [
    ...afterFinishing(task),
    ...contextChanges(task),
    ...pathNotes(task),
    ...(capture.source === "bundle" ? [] : outcomeNote(task)),
  ];
}

export function replayCall(call: Call, traffic: Traffic): Finding[] {
  return [
    ...streamOpening(call, traffic),
    ...replacedContext(call, traffic),
    ...undeclaredCapability(call, traffic),
    ...preservationNotes(call, traffic),
  ];
}

/** For each final state, its earliest sighting by each clock. Only these need be compared with later sightings. */
function earliestEndings({ sightings }: TrackedTask): Sighting[] {
  const earliest = (all: readonly Sighting[], moment: (sighting: Sighting) => number | undefined): Sighting =>
    all.reduce((best, other) => ((moment(other) ?? Infinity) < (moment(best) ?? Infinity) ? other : best));
  const finished = sightings.filter(({ status }) => isTerminal(status.state));
  return [...groupBy(finished, ({ status }) => status.state).values()].flatMap((all) => [
    earliest(all, ({ status }) => status.time),
    earliest(all, ({ status }) => status.localTime),
    earliest(all, ({ call }) => call.end),
  ]);
}

function* afterFinishing(task: TrackedTask): Generator<Finding> {
  const endings = earliestEndings(task);
  if (endings.length === 0) return;
  const name = taskName(task);
  const timesSent = counter<string>();
  for (const call of task.calls) {
    const isRetry = call.message?.id !== undefined && timesSent(call.message.id) > 1;
    const ending = endings.find((seen) => endedBefore(seen.call, call));
    if (!ending || call.outcome !== "success" || call.taskId !== task.id || call.error) continue;
    const after = `after ${name} was seen ${ending.status.state}`;
    const cited = [call, ending.call];
    const startsAnother = call.updates.some((update) => "taskId" in update && update.taskId !== task.id);
    if (isSend(call) && !isRetry && !startsAnother)
      yield lifecycleFinding("ACCEPTED_AFTER_FINISH", `A message was accepted ${after}.`, cited, task);
    if (call.operation === "subscribe") {
      const code = call.isV1 ? "ACCEPTED_AFTER_FINISH" : "LATE_RESUBSCRIBE";
      yield lifecycleFinding(code, `A subscription was accepted ${after}.`, cited, task);
    }
    const saysCanceled = call.updates.some((one) => "status" in one && one.status.state === "CANCELED");
    if (call.operation === "cancel" && saysCanceled && ending.status.state !== "CANCELED")
      yield lifecycleFinding("CANCELED_AFTER_FINISH", `A cancel reported CANCELED ${after}.`, cited, task);
  }
  const inStreams = new Map<Call, Sighting>();
  const reported = new Set<string>(["UNKNOWN"]);
  for (const sighting of task.sightings) {
    const { state } = sighting.status;
    const ending = [inStreams.get(sighting.call), ...endings].find(
      (seen) => seen && seen.status.state !== state && precedes(seen, sighting),
    );
    if (isTerminal(state) && !inStreams.has(sighting.call)) inStreams.set(sighting.call, sighting);
    if (!ending || reported.has(state)) continue;
    reported.add(state);
    const message = `${capitalize(name)} was ${ending.status.state}, and later ${state}.`;
    yield lifecycleFinding("TERMINAL_STATE_CHANGED", message, [sighting.call, ending.call], task);
  }
}

function* contextChanges(task: TrackedTask): Generator<Finding> {
  const placed = task.sightings.filter(({ update }) => update.contextId !== undefined);
  const [first] = placed;
  if (!first) return;
  const own = first.update.contextId ?? "";
  const moved = placed.find(({ update }) => update.contextId !== own);
  if (moved) {
    const message = `${capitalize(taskName(task))} moved from context ${quote(own)} to ${quote(moved.update.contextId ?? "")}.`;
    yield lifecycleFinding("CONTEXT_CHANGED", message, [moved.call, first.call], task);
    return;
  }
  for (const call of task.calls) {
    const supplied = call.message?.contextId ?? own;
    if (call.outcome === "success" && call.taskId === task.id && supplied !== own) {
      const message = `A message for context ${quote(supplied)} was accepted into ${taskName(task)}, which is in ${quote(own)}.`;
      yield lifecycleFinding("CONTEXT_CHANGED", message, [call, first.call], task);
    }
  }
}

function* pathNotes(task: TrackedTask): Generator<Finding> {
  const steps = pathOf(task);
  for (const [index, { state, via, call }] of steps.entries()) {
    if (via !== "outside the model") continue;
    const step = `${capitalize(taskName(task))} went from ${steps[index - 1]?.state} to ${state}`;
    const outside = `${step}: outside the paper's model, allowed by the spec.`;
    yield state === "SUBMITTED"
      ? lifecycleFinding("RETURNED_TO_SUBMITTED", `${step}.`, [call], task)
      : lifecycleFinding("OUTSIDE_PAPER_MODEL", outside, [call], task);
  }
  const unknown = task.sightings.find(({ status }) => status.state === "UNKNOWN");
  if (unknown) {
    const message = `${capitalize(taskName(task))} was reported as ${quote(unknown.status.spelling)}.`;
    yield lifecycleFinding("UNKNOWN_STATE", message, [unknown.call], task);
  }
}

function* outcomeNote(task: TrackedTask): Generator<Finding> {
  const state = lastState(task);
  const stream = task.calls.findLast(({ streamed }) => streamed);
  if (stream && !isAtRest(state)) {
    const message = `The stream of ${taskName(task)} stops while it is ${state}: outcome not preserved.`;
    yield lifecycleFinding("OUTCOME_NOT_PRESERVED", message, [stream], task);
  }
}

/** Only a HAR shows that a stream was kept from its start. */
function* streamOpening(call: Call, { capture, tasks }: Traffic): Generator<Finding> {
  const [first] = call.updates;
  const opensBadly = (first?.kind === "status" || first?.kind === "artifact") && !first.node.member("kind");
  if (capture.source === "har" && call.isV1 && call.streamed && opensBadly) {
    const message = `A v1.0 stream opens with ${first.kind === "status" ? "a status" : "an artifact"} update.`;
    yield lifecycleFinding("BAD_STREAM_OPENING", message, [call], tasks.byCall.get(call));
  }
}

function* replacedContext(call: Call, { tasks }: Traffic): Generator<Finding> {
  const supplied = call.message?.contextId;
  const [first] = call.updates;
  const holder = first?.kind === "message" ? first.message : first?.kind === "task" ? first : undefined;
  const answered = holder?.contextId;
  if (!call.isV1 || call.taskId !== undefined) return;
  if (supplied !== undefined && answered !== undefined && answered !== supplied) {
    const message = `The supplied context ${quote(supplied)} was silently replaced by ${quote(answered)}.`;
    yield lifecycleFinding("CONTEXT_CHANGED", message, [call], tasks.byCall.get(call));
  }
}

/** The member of a card that must declare what the call was served, and the words for that. */
function capabilityFor(call: Call): ["streaming" | "push" | "extendedCard", string] | [] {
  if (call.streamed && asksForStream(call)) return ["streaming", "a stream"];
  if (call.operation.startsWith("push")) return ["push", "a push config"];
  return call.operation === "extended-card" ? ["extendedCard", "an extended card"] : [];
}

function* undeclaredCapability(call: Call, { agents, tasks }: Traffic): Generator<Finding> {
  const [needs, served] = capabilityFor(call);
  const seen = needs && call.outcome === "success" ? agents.cardFor(call) : undefined;
  if (!needs || !seen || seen.card[needs] || seen.call.operation === "extended-card") return;
  const code = !seen.inForce || seen.card.extendedCard ? "CAPABILITY_IN_DOUBT" : "UNDECLARED_CAPABILITY";
  const message = `${agentName(agents.of(call))} served ${served}, which its card does not declare.`;
  yield lifecycleFinding(code, message, [call, seen.call], tasks.byCall.get(call));
}

function* preservationNotes(call: Call, { tasks }: Traffic): Generator<Finding> {
  const lacking = bodyLacking(call);
  if (lacking) {
    const message = `The ${lacking} of ${quote(call.method)} was not preserved.`;
    yield lifecycleFinding("BODY_NOT_PRESERVED", message, [call], tasks.byCall.get(call));
  }
  if (call.textRestored) {
    const message = `The text of ${quote(call.method)} was stored as Latin-1 or Windows-1252, and is read as the UTF-8 that was sent.`;
    yield lifecycleFinding("TEXT_RESTORED", message, [call], tasks.byCall.get(call));
  }
}
