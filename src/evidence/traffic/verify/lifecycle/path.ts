// A task's way through the model. Snapshots skip states, so a missing edge alone is never a fault.

import { type Call, isInterrupted } from "../../../../a2a/model.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import { precedes, type Sighting, type TrackedTask } from "../../read/tasks.ts";
import { type ModelState, statesBetween } from "./model.ts";

export interface PathStep {
  state: ModelState;
  /** How the task got here from the step before. */
  via: "model" | "outside the model" | "violation";
  /** Absent for a state that the task must have passed through unseen. */
  call?: Call;
}

export function pathOf({ sightings }: TrackedTask): PathStep[] {
  const steps: PathStep[] = [];
  let last: Sighting | undefined;
  for (const sighting of sightings) {
    const { state } = sighting.status;
    const from = (last?.status.state ?? "NONEXISTENT") as ModelState;
    const finished = last !== undefined && isTerminal(last.status.state);
    // A state that arrived after the final one is skipped, unless it was provably reported later.
    if (state === "UNKNOWN" || (finished && last && !precedes(last, sighting))) continue;
    if (state !== from) {
      const adjacent =
        last?.call === sighting.call &&
        !sighting.call.updates.slice(last.index, sighting.index).some(({ kind }) => kind === "gap");
      const timedOut = last !== undefined && isInterrupted(last.status.state) && state === "FAILED";
      const between = statesBetween(from, state);
      const inModel = between !== undefined && (between.length === 0 || !(adjacent || timedOut));
      if (inModel) steps.push(...between.map((unseen): PathStep => ({ state: unseen, via: "model" })));
      steps.push({
        state,
        call: sighting.call,
        via: finished ? "violation" : inModel ? "model" : "outside the model",
      });
    }
    last = sighting;
  }
  return steps;
}

/** The states of the discovery, authentication, stream and push tracks that a call shows or implies. */
export function sideStatesOf(call: Call, hasCard: boolean): ModelState[] {
  const { operation, outcome, error, credentials, streamed, updates } = call;
  const succeeded = outcome === "success";
  const isHook = operation === "webhook";
  const shown: [boolean, ...ModelState[]][] = [
    [hasCard, "CARD_RECEIVED", "TRANSPORT_SELECTED", "TRANSPORT_CONNECTED"],
    [call.url?.startsWith("https:") === true, "TLS_HANDSHAKE"],
    [!isHook && credentials.length > 0, "CREDENTIAL_TRANSMISSION"],
    [!isHook && credentials.length > 0 && succeeded, "AUTHENTICATED", "REQUEST_AUTHORIZED"],
    [!isHook && error?.code === 401, "AUTHENTICATION_FAILED"],
    [!isHook && error?.code === 403, "AUTHORIZATION_DENIED"],
    [error?.rpcCode === -32009, "VERSION_NEGOTIATION_ERROR"],
    [operation === "subscribe", "SUBSCRIBE_REQUESTED"],
    [streamed && succeeded, "STREAM_OPEN", "STREAM_CLOSED"],
    [streamed && updates.length > 1, "STREAM_ACTIVE"],
    [call.pushConfig !== undefined && succeeded, "PUSH_CONFIG_ACTIVE"],
    [operation === "push-delete" && succeeded, "PUSH_CONFIG_DELETED"],
    [isHook && !error, "PUSH_RECEIVED", "PUSH_ACKNOWLEDGED"],
    [isHook && error !== undefined, "PUSH_RETRYING"],
  ];
  return shown.flatMap(([applies, ...states]) => (applies ? states : []));
}
