// The state of an A2A task, in the spelling of any dialect.
import { memoizeShortWords } from "../../base/collections.ts";
import type { JsonNode } from "../../json/node.ts";

export function isTerminal(state: TaskState): boolean {
  return state === "COMPLETED" || state === "FAILED" || state === "CANCELED" || state === "REJECTED";
}

/** In the order of the protocol's enum numbers. */
const STATES = [
  "UNKNOWN",
  "SUBMITTED",
  "WORKING",
  "COMPLETED",
  "FAILED",
  "CANCELED",
  "INPUT_REQUIRED",
  "REJECTED",
  "AUTH_REQUIRED",
] as const;

export type TaskState = (typeof STATES)[number];

export function stateOf(node: JsonNode | undefined): TaskState {
  const spelling = node?.string;
  if (spelling === undefined) return STATES[Number(node?.integer)] ?? "UNKNOWN";
  return stateNamed(spelling);
}

const stateNamed: (spelling: string) => TaskState = memoizeShortWords((spelling) => {
  const name = spelling
    .toUpperCase()
    .replace(/^TASK_?STATE[_.]/, "")
    .replaceAll("-", "_")
    .replace("CANCELLED", "CANCELED");
  return STATES.find((state) => state === name) ?? "UNKNOWN";
});
