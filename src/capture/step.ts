// An A2A message carries its event's case, type and predecessors under `caseverify` in its metadata.
import type { Message } from "../a2a/model.ts";

export interface Step {
  case_id: string;
  event_type: string;
  /** A random one is made if this is left out. */
  event_id?: string;
  predecessor_event_ids?: readonly string[];
}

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

/** Only these four members are read from a message, so that a caller cannot write others into the log. */
export function stepIn(message: Message | undefined): Required<Step> | undefined {
  const step = message?.node.get("metadata")?.get("caseverify");
  if (!step) return undefined;
  const [case_id, event_type, event_id] = ["case_id", "event_type", "event_id"].map(
    (name) => step.get(name)?.string,
  );
  const listed = step.get("predecessor_event_ids");
  const predecessor_event_ids = (listed?.items() ?? []).flatMap((id) => id.string ?? []);
  if (
    !case_id ||
    !event_type ||
    !event_id ||
    (listed && (listed.type !== "array" || listed.items().length > predecessor_event_ids.length))
  ) {
    throw new Error(
      "The message's caseverify metadata needs the strings case_id, event_type and event_id, and a list of predecessor ids.",
    );
  }
  return { event_id, case_id, event_type, predecessor_event_ids };
}
