import type { Step } from "../a2a/step.ts";

export type { Step };

export function completeStep<S extends Step>({
  event_id = crypto.randomUUID(),
  predecessor_event_ids = [],
  ...rest
}: S): Omit<S, keyof Step> & Required<Step> {
  return { event_id, ...rest, predecessor_event_ids } as Omit<S, keyof Step> & Required<Step>;
}

/**
 * Makes the metadata for a message, so that the task it starts is recorded as an event. Send the same
 * metadata on each later turn.
 */
export function caseMetadata(step: Step): { caseverify: Required<Step> } {
  return { caseverify: completeStep(step) };
}
