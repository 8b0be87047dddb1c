import type { CapturedTask } from "../../seal/from-capture.ts";
import { MAPPING_FORMAT, type Mapping, type MappingStep } from "../../seal/mapping.ts";

/** Adds a row for each task that the saved mapping lacks. Its type is taken from the task's own data, but never its links. */
export function suggestedSteps(
  tasks: readonly CapturedTask[],
  types: readonly string[],
  saved: Mapping | undefined,
): MappingStep[] {
  const known = saved?.steps ?? [];
  const fresh = tasks
    .filter(
      ({ agent, occurrence }) =>
        !known.some(({ task }) => task?.agent === agent && task.occurrence === occurrence),
    )
    .map(({ agent, occurrence, statedType = "" }, index) => ({
      id: freeId(known, `task-${index + 1}`),
      event_type: !saved && types.includes(statedType) ? statedType : "",
      after: [],
      task: { agent, occurrence },
    }));
  return [...known, ...fresh];
}

export function freeId(steps: readonly MappingStep[], wanted: string): string {
  let id = wanted;
  for (let number = 2; steps.some((step) => step.id === id); number++) id = `${wanted}-${number}`;
  return id;
}

/** A row without a type is left out, and so are the links to it. */
export function mappingOf(steps: readonly MappingStep[], profileId: string): Mapping {
  const kept = steps.filter(({ event_type }) => event_type !== "");
  return {
    format: MAPPING_FORMAT,
    profile_id: profileId,
    steps: kept.map((step) => ({
      ...step,
      after: step.after.filter((id) => kept.some((other) => other.id === id)),
    })),
  };
}
