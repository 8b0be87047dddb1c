// A capture with its agents, tasks, callers and delegations worked out: what every rule reads.
import type { AgentCard } from "../../../a2a/card.ts";
import { type Call, type Capture, isSend } from "../../../a2a/model.ts";
import { maskText } from "../../../a2a/secrets.ts";
import { isDefined, unique } from "../../../base/collections.ts";
import { quote } from "../../../base/text.ts";
import type { Finding } from "../../../report/report.ts";
import type { AuditSettings, Thresholds } from "../../../trust/audit-settings.ts";
import { LIFECYCLE_CODES, type LifecycleCode } from "../catalogue.ts";
import type { Agent, Agents } from "../read/agents.ts";
import type { Caller } from "../read/callers.ts";
import type { Delegations } from "../read/delegation.ts";
import type { Tasks, TrackedTask } from "../read/tasks.ts";
import type { CardOutcome } from "./cards/signatures.ts";

export interface Traffic {
  capture: Capture;
  calls: readonly Call[];
  agents: Agents;
  tasks: Tasks;
  delegations: Delegations;
  callerOf: (call: Call) => Caller | undefined;
  cards: ReadonlyMap<AgentCard, CardOutcome>;
  settings: AuditSettings;
  thresholds: Thresholds;
}

export function isCardFetch({ operation }: Call): boolean {
  return operation === "card";
}

export function bodyLacking(call: Call): "request" | "response" | undefined {
  if (call.outcome === "not preserved") return "response";
  const hasOne = isSend(call) || (call.operation === "unknown" && !call.error);
  return hasOne && !call.raw.request ? "request" : undefined;
}

/** Card fetches are left out: one that is answered from a cache has no body. */
export function callsWithoutBody(calls: readonly Call[]): Call[] {
  return calls.filter((call) => !isCardFetch(call) && bodyLacking(call));
}

/** A finding, before it has its code. */
export type Observation = Omit<Finding, "code">;

type Calls = readonly (Call | undefined)[];

/** The first call is the one that it is most about. The first task is the one that "Show the task" opens. */
export type Citation = [message: string, calls: Calls, tasks?: readonly (TrackedTask | undefined)[]];

export function cite(severity: Finding["severity"], ...[message, calls, tasks = []]: Citation): Observation {
  const cited = unique(calls.filter(isDefined));
  const entries = cited.map(({ entry }) => entry).sort((a, b) => a - b);
  const nodes = tasks.filter(isDefined).map(({ key }) => key);
  return { severity, message: maskText(message), nodes, edges: [], entries, path: cited[0]?.path };
}

/** Adds the calls that the finding speaks of, though they do not show the fault. */
export function alsoNaming(finding: Observation, calls: readonly Call[]): Observation {
  return { ...finding, related_entries: calls.map(({ entry }) => entry) };
}

export function lifecycleFinding(
  code: LifecycleCode,
  message: string,
  calls: Calls,
  task?: TrackedTask,
): Finding {
  return { code, ...cite(LIFECYCLE_CODES[code].severity, message, calls, [task]) };
}

export function agentName({ name }: Agent): string {
  return quote(name);
}

export function taskName({ id, agent }: TrackedTask): string {
  return `task ${quote(id)} on ${agentName(agent)}`;
}
