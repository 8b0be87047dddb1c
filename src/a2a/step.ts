// An A2A message carries its event's case, type and predecessors under `caseverify` in its metadata.

import { type JsonValue, objectOf } from "../json/write.ts";
import type { Message } from "./model.ts";

export interface Step {
  case_id: string;
  event_type: string;
  /** A random one is made if this is left out. */
  event_id?: string;
  predecessor_event_ids?: readonly string[];
}

export const STEP_MEMBERS: readonly (keyof Step)[] = [
  "event_id",
  "case_id",
  "event_type",
  "predecessor_event_ids",
];

export const ILL_FORMED_STEP =
  "The message's caseverify metadata needs the strings case_id, event_type and event_id, and a list of predecessor ids.";

/** The message's step, if it has one. Metadata that is ill formed throws. */
export function stepIn(message: Message | undefined): Required<Step> | undefined {
  const step = statedStep(message);
  if (step || !message?.node.get("metadata")?.get("caseverify")) return step;
  throw new Error(ILL_FORMED_STEP);
}

/** Only these four members are read from a message, so that a caller cannot write others into the log. */
export function statedStep(message: Message | undefined): Required<Step> | undefined {
  const step = message?.node.get("metadata")?.get("caseverify");
  const [case_id, event_type, event_id] = ["case_id", "event_type", "event_id"].map(
    (name) => step?.get(name)?.string,
  );
  const listed = step?.get("predecessor_event_ids");
  const predecessor_event_ids = (listed?.items() ?? []).flatMap((id) => id.string ?? []);
  const listsIds =
    !listed || (listed.type === "array" && listed.items().length === predecessor_event_ids.length);
  return case_id && event_type && event_id && listsIds
    ? { event_id, case_id, event_type, predecessor_event_ids }
    : undefined;
}

/** The event that a task stands for. `actor` is the agent that ran it. */
export function eventOfStep(
  step: Required<Step>,
  actor: string | undefined,
  organization?: string,
): JsonValue {
  return objectOf({
    ...step,
    ...(actor && { actor }),
    actor_type: "agent",
    ...(organization && { organization }),
  });
}
