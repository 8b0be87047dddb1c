// The one exchange that stands for a task, however many calls the task took: the request that
// started it, and the Task as it was last known. Values keep their spelling.

import { isTerminal, type TaskState } from "../core/format/task-state.ts";
import { digestOf } from "../crypto/digest.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, jsonLine, membersOf } from "../json/write.ts";
import { isRpc, newCall } from "./call.ts";
import { FoldedTask } from "./folded-task.ts";
import { type Call, isSend, type Update } from "./model.ts";
import { field, readMessage, readUpdate } from "./objects.ts";

/** The JSON-RPC errors by which an agent declines a call before it does any work. */
const REFUSALS: ReadonlySet<number> = new Set([
  -32700, -32600, -32601, -32602, -32001, -32002, -32003, -32004, -32005, -32007, -32008, -32009,
]);

/** Whether the agent took on the work and then answered with an error. A refusal or a gateway's error is no failure. */
export function hasFailed(call: Call): boolean {
  if (!call.error) return false;
  if (call.outcome === "success") return true;
  const { code, rpcCode } = call.error;
  const isOtherHttpStatus = code >= 300 && code < 600 && code !== 500;
  return isSend(call) && !isOtherHttpStatus && !REFUSALS.has(rpcCode ?? code);
}

export class TaskThread {
  readonly first: Call;
  /** The task has ended, and none of its results can have been missed. */
  isSettled = false;
  #task = new FoldedTask();
  /** Two streams may carry the same chunks, so each is folded apart. The webhooks count as one stream. */
  readonly #byStream = new WeakMap<object, FoldedTask>();
  #response: JsonNode | undefined;
  #isFailure = false;

  constructor(first: Call) {
    this.first = first;
  }

  /** Goes on from a logged exchange. */
  static resuming(exchange: JsonNode, endpoint?: string): TaskThread {
    const raw = { request: exchange.get("a2a_rpc_request"), responses: [] };
    const first = newCall({ entry: 0, path: "", endpoint, raw }, "snapshot", "log");
    first.message = readMessage(exchange.get("a2a_request_message"));
    const thread = new TaskThread(first);
    for (const update of updatesMaking(exchange.get("a2a_task_response")))
      thread.absorb(first, update, exchange.get("jsonrpc_response"));
    return thread;
  }

  get state(): TaskState {
    return this.#task.state;
  }

  /**
   * Applies an update, and tells whether it counted. The first final state stands. A subscription or a webhook
   * can miss chunks, so the whole Task in that same state may still follow.
   */
  absorb(call: Call, update: Update, response: JsonNode | undefined): boolean {
    if (update.kind === "gap" || this.isSettled) return false;
    if (isTerminal(this.state) && (update.kind !== "task" || update.status.state !== this.state))
      return false;
    this.#response = response;
    this.#isFailure = false;
    if (update.kind === "message") return true;
    const stream = call.operation === "webhook" ? this : call;
    this.#task = this.#byStream.get(stream) ?? this.#task.copy();
    this.#byStream.set(stream, this.#task);
    this.#task.apply(update);
    const isWhole = update.kind === "task" && (stream === call || update.artifacts.length > 0);
    this.isSettled = isTerminal(this.state) && (isWhole || isSend(call));
    return true;
  }

  /** Takes the agent's error as the last response, unless the task had ended. Tells whether it counted. */
  fail(response: JsonNode | undefined): boolean {
    if (isTerminal(this.state)) return false;
    this.#response = response;
    this.#isFailure = true;
    return true;
  }

  hasArtifact(id: string): boolean {
    return this.#task.hasArtifact(id);
  }

  /** The exchange's ten envelope fields, leaving out those that were never seen. */
  exchange(eventId: string, agent: string | undefined, card: JsonNode | undefined): Map<string, JsonValue> {
    const task = this.#task.value;
    return definedMembers({
      agent,
      agent_card: card,
      agent_card_sha256: card && digestOf(card),
      a2a_rpc_request: this.first.raw.request,
      a2a_request_message: this.first.message?.node,
      jsonrpc_response: isRpc(this.#response) || this.#isFailure || !task ? this.#response : undefined,
      a2a_task_response: task,
      derived_evidence_event_id: eventId,
    });
  }

  /** An exchange whose Task holds one of its Artifacts and no other, so that its size is that Artifact's. */
  excerpt(eventId: string, artifactId: string): Map<string, JsonValue> {
    const task = this.#task.value as Map<string, JsonValue>;
    const artifacts = (task.get("artifacts") as Map<string, JsonValue>[]).filter((artifact) =>
      ((artifact.get("artifactId") ?? artifact.get("artifact_id")) as JsonNode)?.is(artifactId),
    );
    return definedMembers({
      a2a_request_message: this.first.message?.node,
      a2a_task_response: definedMembers({ id: task.get("id"), status: task.get("status"), artifacts }),
      derived_evidence_event_id: eventId,
    });
  }
}

export function definedMembers(members: Record<string, JsonValue | undefined>): Map<string, JsonValue> {
  return new Map(
    Object.entries(members).filter((entry): entry is [string, JsonValue] => entry[1] !== undefined),
  );
}

/** A stream may send Artifacts before any status, and a Task without one cannot be read as a snapshot. */
function updatesMaking(task: JsonNode | undefined): Update[] {
  if (!task) return [];
  const events = task.get("status")
    ? [task]
    : (field(task, "artifacts")?.items() ?? []).map((artifact) =>
        parseJson(jsonLine(membersOf(task).set("artifact", artifact))),
      );
  return events.flatMap((event) => readUpdate(event) ?? []);
}
