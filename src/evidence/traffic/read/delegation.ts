// Which task was handed on to which. Calls that one client makes to several agents are not delegation.

import { originOf } from "../../../a2a/address.ts";
import { type Call, isAtRest, isSend, lastStateIn } from "../../../a2a/model.ts";
import { groupBy } from "../../../base/collections.ts";
import { isTerminal } from "../../../core/format/task-state.ts";
import type { Agent, Agents } from "./agents.ts";
import type { Caller } from "./callers.ts";
import { endedBefore, type Tasks, type TrackedTask } from "./tasks.ts";

/** Only so many enclosing calls are looked at, which keeps a busy capture linear. */
const CALLS_IN_FLIGHT = 32;

export interface Delegation {
  from: TrackedTask;
  to: TrackedTask;
  call: Call;
  /**
   * Inferred only from one call lying within another in time. It can show a weakness as exposed, but never
   * as observed.
   */
  guessed: boolean;
}

export interface Delegations {
  all: Delegation[];
  /** The agent that made a call, where the evidence shows it. */
  madeBy: ReadonlyMap<Call, Agent>;
}

export function findDelegations(
  calls: readonly Call[],
  agents: Agents,
  tasks: Tasks,
  callerOf: (call: Call) => Caller | undefined,
): Delegations {
  const byId = groupBy(tasks.all, ({ id }) => id);
  const byName = new Map(
    agents.all.flatMap((agent) => namesOf(agent).map((name): [string, Agent] => [name.toLowerCase(), agent])),
  );
  const links = new Map<string, Delegation>();
  const madeBy = new Map<Call, Agent>();
  const latest = new Map<Agent, TrackedTask>();
  const lastCalls = new Map<TrackedTask, Call>();
  let inFlight: Call[] = [];
  for (const call of calls.filter(isSend)) {
    const [to, agent, caller] = [tasks.byCall.get(call), agents.of(call), callerOf(call)];
    inFlight = inFlight
      .filter((outer) => outer.end !== undefined && !endedBefore(outer, call))
      .slice(-CALLS_IN_FLIGHT);
    const enclosing = inFlight.filter((outer) => agents.of(outer) !== agent);
    const referenced = (call.message?.referenceTaskIds ?? [])
      .flatMap((id) => byId.get(id)?.slice(0, 1) ?? [])
      .filter((task) => task.agent !== agent);
    const identified = caller?.named ? byName.get((caller.actor ?? caller.label).toLowerCase()) : undefined;
    const isBusy = (task: TrackedTask): boolean =>
      enclosing.some((outer) => tasks.byCall.get(outer) === task) || leftRunning(lastCalls.get(task));
    // A client may cite its own earlier task too, so a reference shows the sender only while that task runs.
    const maker = identified ?? referenced.find(isBusy)?.agent;
    if (maker && maker !== agent) madeBy.set(call, maker);
    const parents =
      referenced.length > 0
        ? referenced.map((from) => ({ from, guessed: false }))
        : inferParent(call, enclosing, identified);
    for (const { from, guessed } of parents) {
      const key = `${from.key} ${to?.key}`;
      if (to && from.agent !== agent && links.get(key)?.guessed !== false)
        links.set(key, { from, to, call, guessed });
    }
    inFlight.push(call);
    if (to) latest.set(agent, to);
    if (to) lastCalls.set(to, call);
  }
  return { all: [...links.values()], madeBy };

  function inferParent(
    call: Call,
    enclosing: readonly Call[],
    identified: Agent | undefined,
  ): Pick<Delegation, "from" | "guessed">[] {
    if (identified) {
      const running = enclosing
        .filter((outer) => agents.of(outer) === identified)
        .flatMap((outer) => tasks.byCall.get(outer) ?? []);
      const from = running.at(-1) ?? latest.get(identified);
      const finished = from?.sightings.some(
        (seen) => isTerminal(seen.status.state) && endedBefore(seen.call, call),
      );
      return from && !finished ? [{ from, guessed: running.length > 1 }] : [];
    }
    // One client's parallel calls overlap too, and share its identity.
    const outer = enclosing.findLast(
      (other) =>
        (other.end ?? 0) >= (call.end ?? Infinity) &&
        (!callerOf(call) || callerOf(other)?.id !== callerOf(call)?.id),
    );
    const from = outer && tasks.byCall.get(outer);
    return from ? [{ from, guessed: true }] : [];
  }
}

function leftRunning(call: Call | undefined): boolean {
  const state = lastStateIn(call);
  return state !== undefined && state !== "UNKNOWN" && !isAtRest(state);
}

function namesOf({ name, endpoints }: Agent): string[] {
  return [name, ...endpoints, ...endpoints.flatMap((endpoint) => originOf(endpoint) ?? [])];
}
