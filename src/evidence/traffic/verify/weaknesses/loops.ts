// W10: circular delegation.

import { groupBy } from "../../../../base/collections.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import type { Delegation } from "../../read/delegation.ts";
import { lastState, type TrackedTask } from "../../read/tasks.ts";
import { agentName, type Observation, type Traffic } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

/** How many tasks upstream of one link are searched for its agent. */
const SEARCH_LIMIT = 64;

export function circularDelegation({ delegations, thresholds, capture }: Traffic): Assessment {
  const into = groupBy(delegations.all, ({ to }) => to);
  const waits = (task: TrackedTask): boolean => lastState(task) === "AUTH_REQUIRED";
  const findings: Observation[] = [];
  for (const link of delegations.all.filter(({ to }) => !isTerminal(lastState(to)))) {
    const ways = waysTo(link, into);
    const loop = ways.find(([first]) => first.from.agent === link.to.agent);
    const deep = ways.find(
      (way) => way.length === Math.floor(thresholds.auth_chain_depth) && tasksOn(way).every(waits),
    );
    const way = loop ?? deep;
    if (!way) continue;
    const tasks = tasksOn(way);
    const route = tasks.map(({ agent }) => agentName(agent)).join(" → ");
    const calls = [way[0].from.origin, ...way.map(({ call }) => call)];
    const report = (as: typeof exposed, pattern: string): void => {
      findings.push(as(`${pattern}: ${route}.`, calls, tasks));
    };
    if (!loop) report(exposed, `A chain of ${tasks.length} tasks waits for authorization`);
    else if (tasks.every(waits) && !way.some(({ guessed }) => guessed))
      report(observed, "Delegation runs in a circle, and every task on it waits for authorization");
    else if (!isTerminal(lastState(way[0].from)))
      report(exposed, "Delegation appears to run in a circle that is unfinished");
  }
  if (delegations.all.length > 0)
    return clear("no unfinished delegation returns to an agent on its path", findings);
  return capture.source === "bundle"
    ? notAssessable("a bundle need not keep the traffic of each hop", findings)
    : notApplicable("no task was handed on", findings);
}

type Way = [Delegation, ...Delegation[]];

/** The shortest way from each upstream task that ends in this link. */
function waysTo(link: Delegation, into: ReadonlyMap<TrackedTask, Delegation[]>): Way[] {
  const ways = new Map<TrackedTask, Way>([[link.from, [link]]]);
  for (const [task, way] of ways) {
    for (const earlier of into.get(task) ?? []) {
      if (ways.size < SEARCH_LIMIT && !ways.has(earlier.from)) ways.set(earlier.from, [earlier, ...way]);
    }
  }
  return [...ways.values()];
}

function tasksOn(way: Way): TrackedTask[] {
  return [way[0].from, ...way.map(({ to }) => to)];
}
