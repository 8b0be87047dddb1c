import { unique } from "../../../base/collections.ts";
import type { TrackedTask } from "../read/tasks.ts";
import type { ModelState } from "../verify/lifecycle/model.ts";
import { type PathStep, pathOf, sideStatesOf } from "../verify/lifecycle/path.ts";
import type { Traffic } from "../verify/traffic.ts";

const STEPS_SHOWN = 100;

export interface TaskPath {
  key: string;
  id: string;
  agent: string;
  /** A step without an entry was not seen. */
  steps: (Omit<PathStep, "call"> & { entry: number | undefined })[];
  /** The states that it reached on the other tracks. */
  sideStates: ModelState[];
}

export function taskPath(task: TrackedTask, { agents }: Traffic): TaskPath {
  return {
    key: task.key,
    id: task.id,
    agent: task.agent.name,
    steps: pathOf(task)
      .slice(0, STEPS_SHOWN)
      .map(({ call, ...step }) => ({ ...step, entry: call?.entry })),
    sideStates: unique(task.calls.flatMap((call) => sideStatesOf(call, agents.cardFor(call) !== undefined))),
  };
}

export function describeStep({ state, via, entry }: TaskPath["steps"][number]): string {
  const remark = {
    model: "",
    violation: ", a violation",
    "outside the model": ", outside the paper's model, allowed by the spec",
  }[via];
  return `${state} (${entry === undefined ? "not seen" : `entry ${entry}`}${remark})`;
}
