// Every report of a task's state (a "sighting"), and what can be said about their order.

import { endpointOf } from "../../../a2a/address.ts";
import { type Call, goesToAgent, isSend, type Status, type Update } from "../../../a2a/model.ts";
import { maskText } from "../../../a2a/secrets.ts";
import { addTo } from "../../../base/collections.ts";
import { LIMITS } from "../../../base/limits.ts";
import { isTerminal, type TaskState } from "../../../core/format/task-state.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import type { Agent, Agents } from "./agents.ts";

export interface Sighting {
  call: Call;
  /** Its place among the call's updates. */
  index: number;
  status: Status;
  update: Extract<Update, { status: Status }>;
}

export interface TrackedTask {
  key: string;
  id: string;
  agent: Agent;
  /** In their likeliest order. Only `precedes` says what is certain. */
  sightings: Sighting[];
  /** Every call that names it or reports on it, in capture order. */
  calls: Call[];
  /** The message that started it, if that was preserved. */
  origin: Call | undefined;
}

export interface Tasks {
  all: TrackedTask[];
  /** The task that a call is about. A list is about none. */
  byCall: ReadonlyMap<Call, TrackedTask>;
}

export function trackTasks(calls: readonly Call[], agents: Agents): Tasks {
  assignWebhooks(calls, agents);
  const tasks = new Map<string, TrackedTask>();
  const byCall = new Map<Call, TrackedTask>();
  const touch = (call: Call, id: string): TrackedTask => {
    const agent = agents.of(call);
    const key = taskKey(agent, id);
    const task = tasks.get(key) ?? { key, id, agent, sightings: [], calls: [], origin: undefined };
    tasks.set(key, task);
    if (task.calls.at(-1) !== call) task.calls.push(call);
    if (call.operation !== "list") byCall.set(call, task);
    return task;
  };
  for (const call of calls) {
    if (call.taskId !== undefined) touch(call, call.taskId);
    for (const [index, update] of call.updates.entries()) {
      if (!("taskId" in update)) continue;
      const task = touch(call, update.taskId);
      if (isSend(call) && call.taskId !== task.id) task.origin ??= call;
      if (update.kind !== "artifact") task.sightings.push({ call, index, status: update.status, update });
    }
  }
  const all = [...tasks.values()].filter((task) => task.calls.some(({ updates }) => updates.length > 0));
  for (const task of all) sortSightings(task.sightings);
  return { all, byCall };
}

/** The key is repeated in each of the task's links and findings, so a digest stands in for a long id or a credential. */
function taskKey({ number }: Agent, id: string): string {
  return id.length > LIMITS.identifierLength || maskText(id) !== id
    ? `task:${number}#${sha256Hex(id)}`
    : `task:${number}:${id}`;
}

/** A webhook's receiver is no agent. The delivery belongs to the agent that holds its push config. */
function assignWebhooks(calls: readonly Call[], agents: Agents): void {
  const deliveries = calls.filter(({ operation }) => operation === "webhook");
  if (deliveries.length === 0) return;
  const holders = new Map<string, Agent[]>();
  for (const call of calls.filter(goesToAgent)) {
    const taskId = call.taskId ?? taskIdIn(call);
    const hook = call.pushConfig && endpointOf(call.pushConfig.url);
    for (const key of [`task ${taskId}`, ...(hook ? [`${hook} ${taskId}`, hook] : [])]) {
      if (holders.get(key)?.at(-1) !== agents.of(call)) addTo(holders, key, agents.of(call));
    }
  }
  for (const call of deliveries) {
    const keys = [`${call.endpoint} ${taskIdIn(call)}`, `task ${taskIdIn(call)}`, `${call.endpoint}`];
    const sole = keys.map((key) => holders.get(key)).find((found) => found?.length === 1)?.[0];
    agents.assign(call, sole ?? agents.of({ ...call, endpoint: undefined, agentName: "an unknown sender" }));
  }
}

function taskIdIn({ updates }: Call): string | undefined {
  return updates.find((update) => "taskId" in update)?.taskId;
}

function sortSightings(sightings: Sighting[]): void {
  const clock = (["time", "localTime"] as const).find((kind) =>
    sightings.every(({ status }) => status[kind] !== undefined),
  );
  // A reply is known at the end of its exchange. A stream's first event is known at the start.
  const arrival = ({ call, index }: Sighting): number =>
    (call.streamed && index === 0 ? call.start : call.end) ?? call.entry;
  const moments = new Map<Sighting, number>();
  for (const [position, sighting] of sightings.entries()) {
    const before = sightings[position - 1];
    const earliest = before?.call === sighting.call ? (moments.get(before) ?? 0) : -Infinity;
    moments.set(sighting, Math.max(earliest, clock ? (sighting.status[clock] ?? 0) : arrival(sighting)));
  }
  sightings.sort((a, b) => (moments.get(a) ?? 0) - (moments.get(b) ?? 0));
}

/** Whether one exchange was over before the other began. Overlapping exchanges have no order. */
export function endedBefore(first: Call, second: Call): boolean {
  return first.end !== undefined && second.start !== undefined && first.end < second.start;
}

/** Whether the agent surely reported `a` before `b`. A webhook may arrive late, or twice. */
export function precedes(a: Sighting, b: Sighting): boolean {
  if (a.call === b.call) return a.call.streamed && a.index < b.index;
  const [first, second] = [a.status.time, b.status.time];
  if (first !== undefined && second !== undefined && first !== second) return first < second;
  // Stamps without an offset may be from two clocks, so they show an order only where the exchanges allow it.
  const [localFirst, localSecond] = [a.status.localTime, b.status.localTime];
  if (localFirst !== undefined && localSecond !== undefined && localFirst !== localSecond)
    return localFirst < localSecond && !endedBefore(b.call, a.call);
  return b.call.operation !== "webhook" && endedBefore(a.call, b.call);
}

/** A task that was ever seen finished counts as finished, whatever arrived afterwards. */
export function lastSighting({ sightings }: TrackedTask): Sighting | undefined {
  return (
    sightings.findLast(({ status }) => isTerminal(status.state)) ??
    sightings.findLast(({ status }) => status.state !== "UNKNOWN")
  );
}

export function lastState(task: TrackedTask): TaskState {
  return lastSighting(task)?.status.state ?? "UNKNOWN";
}
