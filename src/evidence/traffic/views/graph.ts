import { groupBy, memoize, unique } from "../../../base/collections.ts";
import type { Graph, GraphEdge, GraphElement, GraphNode } from "../../../graph/graph.ts";
import { isFailure } from "../../../report/check.ts";
import { describeTrafficCode, isWeakness } from "../catalogue.ts";
import { lastState } from "../read/tasks.ts";
import type { Audit } from "../verify/audit.ts";

export const UNIDENTIFIED = "unidentified caller";

/** Callers and the tasks that they started, with each task's delegations. A guessed link is dashed. */
export const delegationGraph: (audit: Audit) => Graph = memoize(
  ({ traffic: { tasks, delegations, callerOf }, checks }) => {
    const cited = checks
      .flatMap(({ findings }) => findings)
      .flatMap((finding) => finding.nodes.map((key) => ({ key, finding })));
    const byTask = groupBy(cited, ({ key }) => key);
    const marking = (key: string): Pick<GraphElement, "mark" | "tags"> => {
      const all = (byTask.get(key) ?? []).map(({ finding }) => finding);
      const drawn = all.some(isFailure) ? all.filter(isFailure) : all.filter(({ code }) => isWeakness(code));
      return {
        mark: drawn.length === 0 ? "none" : drawn.some(isFailure) ? "failure" : "notice",
        tags: unique(drawn.map(({ code }) => describeTrafficCode(code).tag)),
      };
    };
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
