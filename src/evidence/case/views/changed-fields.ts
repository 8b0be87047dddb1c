// Names the place of a difference between two copies of a record, as a reader would.

import { isDefined } from "../../../base/collections.ts";
import { answerOf } from "../../../core/format/answer.ts";
import type { Pointer, Table } from "../../../core/rules/rulebook.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { inWords } from "./facts/record.ts";

export type RecordKind = "event" | "exchange" | "receipt";

export interface Place {
  /** The part of the record, such as "the agent's Artifact". */
  name: string;
  /** The steps from the start of that part's content. Copies of one value have the same steps. */
  steps: JsonPath;
}

/** The first that fits counts. A `*` is any position in a list. */
const PARTS: Record<RecordKind, readonly [start: string, name: string][]> = {
  event: [["payload", "the event's payload"]],
  exchange: [
    ["a2a_task_response.artifacts.*", "the agent's Artifact"],
    ["a2a_task_response.history.*", "the task's history"],
    ["a2a_task_response", "the task"],
    ["a2a_rpc_request.params.message", "the request"],
    ["a2a_rpc_request", "the request"],
    ["a2a_request_message", "the request"],
    ["agent_card", "the Agent Card"],
  ],
  receipt: [],
};

export function placeOf(record: RecordKind, path: JsonPath): Place {
  const [start, name = `the ${record}`] =
    PARTS[record].find(([pattern]) => stepsAfter(pattern.split("."), anyPosition(path))?.length) ?? [];
  const steps = path.slice(start?.split(".").length);
  const inPart = record === "exchange" && steps[0] === "parts" && steps.length > 2;
  return { name, steps: inPart ? steps.slice(steps[2] === "data" && steps.length > 3 ? 3 : 2) : steps };
}

/** The rest of `path` if it leads into what a rulebook reads as `/data`. */
export function dataSteps(
  record: RecordKind,
  node: JsonNode | undefined,
  path: JsonPath,
): JsonPath | undefined {
  const starts = record === "event" ? [["payload"]] : node ? answerOf(node).map((part) => part.path) : [];
  return starts.map((start) => stepsAfter(start, path)).find(isDefined);
}

/** What a rulebook calls the value at `path`, if one of these tables has a column for it. */
export function columnLabel(
  tables: readonly Table[],
  record: RecordKind,
  node: JsonNode | undefined,
  path: JsonPath,
): string | undefined {
  const from: Partial<Record<Pointer["root"], JsonPath>> = {
    event: record === "event" ? path : undefined,
    data: dataSteps(record, node, path),
  };
  for (const { each, label, columns } of tables) {
    const inList = each && each.root !== "item" ? stepsAfter(each.steps, from[each.root]) : undefined;
    const column = columns.find(
      ({ pointer: { root, steps } }) =>
        stepsAfter(steps, root === "item" ? inList?.slice(1) : from[root])?.length === 0,
    );
    const item = typeof inList?.[0] === "number" ? `${label} ${inList[0] + 1}` : undefined;
    if (column) return item && column.pointer.root === "item" ? `${item} › ${column.label}` : column.label;
    if (item && inList?.length === 1) return item;
  }
  return undefined;
}

/** `["lines", 4, "unit_price"]` is "Lines 5 › Unit price". */
export function stepsInWords(steps: JsonPath): string {
  const words = steps.map((step, index) =>
    typeof step === "number" ? ` ${step + 1}` : `${index > 0 ? " › " : ""}${inWords(step)}`,
  );
  return words.join("").trim() || "The whole record";
}

function anyPosition(path: JsonPath): JsonPath {
  return path.map((step) => (typeof step === "number" ? "*" : step));
}

/** Undefined unless `path` begins with `start`. */
function stepsAfter(start: JsonPath, path: JsonPath | undefined): JsonPath | undefined {
  const begins = path && start.every((step, index) => index < path.length && `${step}` === `${path[index]}`);
  return begins ? path.slice(start.length) : undefined;
}
