import { groupBy, memoize } from "../../../base/collections.ts";
import type { Graph, GraphEdge } from "../../../graph/graph.ts";
import { findingsByCheck } from "../../../report/check.ts";
import { markingBy, unmarkedEdge, unmarkedNode } from "../../../views/marking.ts";
import { describeTrafficCode, isWeakness } from "../catalogue.ts";
import { lastState } from "../read/tasks.ts";
import type { Audit } from "../verify/audit.ts";

export const UNIDENTIFIED = "unidentified caller";

/** Callers and the tasks that they started, with each task's delegations. A guessed link is dashed. */
export const delegationGraph: (audit: Audit) => Graph = memoize(({ traffic, checks }) => {
  const { tasks, delegations, callerOf } = traffic;
  const marking = markingBy(findingsByCheck(checks), describeTrafficCode, isWeakness);
  const edge = (from: string, to: string, ghost: boolean): GraphEdge =>
    unmarkedEdge(`${from}->${to}`, from, to, ghost);
  const delegated = new Set(delegations.all.filter(({ guessed }) => !guessed).map(({ to }) => to));
  const byCaller = groupBy(
    tasks.all.filter((task) => !delegated.has(task)),
    ({ origin }) => (origin && callerOf(origin)?.label) ?? UNIDENTIFIED,
  );
  const callers = [...byCaller.keys()].map((label) => unmarkedNode(`caller:${label}`, "Caller", label));
  const nodes = tasks.all.map((task, index) => ({
    ...unmarkedNode(task.key, task.agent.name, lastState(task)),
    landmark: index < 10,
    ...marking(task.key),
  }));
  const drawn = new Set(tasks.all);
  return {
    nodes: [...callers, ...nodes],
    edges: [
      ...[...byCaller].flatMap(([label, started]) =>
        started.map(({ key }) => edge(`caller:${label}`, key, false)),
      ),
      ...delegations.all
        .filter(({ from, to }) => drawn.has(from) && drawn.has(to))
        .map(({ from, to, guessed }) => edge(from.key, to.key, guessed)),
    ],
  };
});
