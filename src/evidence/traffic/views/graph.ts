import { groupBy, memoize } from "../../../base/collections.ts";
import type { Graph, GraphEdge, GraphNode } from "../../../graph/graph.ts";
import { findingsByCheck } from "../../../report/check.ts";
import { markingBy } from "../../../views/marking.ts";
import { describeTrafficCode, isWeakness } from "../catalogue.ts";
import { lastState } from "../read/tasks.ts";
import type { Audit } from "../verify/audit.ts";

export const UNIDENTIFIED = "unidentified caller";

/** Callers and the tasks that they started, with each task's delegations. A guessed link is dashed. */
export const delegationGraph: (audit: Audit) => Graph = memoize(
  ({ traffic: { tasks, delegations, callerOf }, checks }) => {
    const marking = markingBy(findingsByCheck(checks), describeTrafficCode, isWeakness);
    const edge = (from: string, to: string, ghost: boolean): GraphEdge => ({
      key: `${from}->${to}`,
      from,
      to,
      ghost,
      mark: "none",
      tags: [],
    });
    const delegated = new Set(delegations.all.filter(({ guessed }) => !guessed).map(({ to }) => to));
    const byCaller = groupBy(
      tasks.all.filter((task) => !delegated.has(task)),
      ({ origin }) => (origin && callerOf(origin)?.label) ?? UNIDENTIFIED,
    );
    const callers = [...byCaller.keys()].map(
      (label): GraphNode => ({
        key: `caller:${label}`,
        title: "Caller",
        detail: label,
        mark: "none",
        ghost: false,
        tags: [],
      }),
    );
    const nodes = tasks.all.map(
      (task, index): GraphNode => ({
        key: task.key,
        title: task.agent.name,
        detail: lastState(task),
        ghost: false,
        landmark: index < 10,
        ...marking(task.key),
      }),
    );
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
  },
);
