// The one exchange that stands for a task, however many calls the task took: the request that
// started it, and the Task as it was last known. Values keep their spelling; credentials are left out.

import { isTerminal, type TaskState } from "../core/format/task-state.ts";
import { digestOf } from "../crypto/digest.ts";
import type { JsonNode } from "../json/node.ts";
import type { JsonValue } from "../json/write.ts";
import { isRpc } from "./call.ts";
import { FoldedTask } from "./folded-task.ts";
import { type Call, isSend, type Update } from "./model.ts";
import { withoutSecrets } from "./secrets.ts";

export class TaskThread {
  readonly first: Call;
  /** The task has ended, and none of its results can have been missed. */
  isSettled = false;
  #task = new FoldedTask();
  /** Two streams may carry the same chunks, so each is folded apart. The webhooks count as one stream. */
  readonly #byStream = new WeakMap<object, FoldedTask>();
  #response: JsonNode | undefined;
  readonly #credentials = new Set<string>();

  constructor(first: Call) {
    this.first = first;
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
    for (const credential of call.credentials) this.#credentials.add(credential);
    this.#response = response;
    if (update.kind === "message") return true;
    const stream = call.operation === "webhook" ? this : call;
    this.#task = this.#byStream.get(stream) ?? this.#task.copy();
    this.#byStream.set(stream, this.#task);
    this.#task.apply(update);
    const isWhole = update.kind === "task" && (stream === call || update.artifacts.length > 0);
    this.isSettled = isTerminal(this.state) && (isWhole || isSend(call));
    return true;
  }

  hasArtifact(id: string): boolean {
    return this.#task.hasArtifact(id);
  }

  /** The exchange's ten envelope fields, leaving out those that were never seen. */
  exchange(eventId: string, agent: string | undefined, card: JsonNode | undefined): Map<string, JsonValue> {
    const task = this.#task.value;
    const cleaned = (value: JsonValue | undefined): JsonValue | undefined =>
      value && withoutSecrets(value, this.#credentials);
    const fields = {
      agent,
      // A card is public, and changing it would break its signature.
      agent_card: card,
      agent_card_sha256: card && digestOf(card),
      a2a_rpc_request: cleaned(this.first.raw.request),
      a2a_request_message: cleaned(this.first.message?.node),
      jsonrpc_response: cleaned(isRpc(this.#response) || !task ? this.#response : undefined),
      a2a_task_response: cleaned(task),
      derived_evidence_event_id: eventId,
    };
    return new Map(
      Object.entries(fields).filter((entry): entry is [string, JsonValue] => entry[1] !== undefined),
    );
  }
}
