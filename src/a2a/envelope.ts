// The one exchange that stands for a task, however many calls the task took: the request that
// started it, and the Task as it was last known. Values keep their spelling; credentials are left out.
import { digestOf } from "../crypto/digest.ts";
import type { JsonNode } from "../json/node.ts";
import { type JsonValue, membersOf, objectOf } from "../json/write.ts";
import { isRpc } from "./call.ts";
import { type Call, isTerminal, type TaskState, type Update } from "./model.ts";
import { field, text } from "./objects.ts";
import { withoutSecrets } from "./secrets.ts";

export class TaskThread {
  readonly first: Call;
  state: TaskState = "UNKNOWN";
  #task: Map<string, JsonValue> | undefined;
  #artifacts = new Map<string, { members: Map<string, JsonValue>; parts: JsonValue[] }>();
  #metadata = new Map<string, JsonValue>();
  #response: JsonNode | undefined;
  readonly #credentials = new Set<string>();

  constructor(first: Call) {
    this.first = first;
  }

  /** Applies an update. Once the task is in a final state, later updates change nothing. */
  absorb(call: Call, update: Update, response: JsonNode | undefined): void {
    if (update.kind === "gap" || isTerminal(this.state)) return;
    for (const credential of call.credentials) this.#credentials.add(credential);
    this.#response = response;
    if (update.kind === "message") return;
    if (update.kind === "task") this.#takeSnapshot(update.node);
    this.#task ??= objectOf({
      id: update.taskId,
      ...(update.contextId !== undefined && { contextId: update.contextId }),
    });
    if (update.kind === "artifact")
      this.#addArtifact(field(update.node, "artifact") as JsonNode, update.append);
    else {
      this.#task.set("status", field(update.node, "status") as JsonNode);
      this.state = update.status.state;
    }
    if (update.kind !== "task") this.#addMetadata(this.#task, field(update.node, "metadata"));
  }

  /** The exchange's ten envelope fields, leaving out those that were never seen. */
  exchange(eventId: string, agent: string | undefined, card: JsonNode | undefined): Map<string, JsonValue> {
    const artifacts = [...this.#artifacts.values()].map(({ members, parts }) =>
      new Map(members).set("parts", parts),
    );
    const task =
      this.#task && (artifacts.length > 0 ? new Map(this.#task).set("artifacts", artifacts) : this.#task);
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

  /** Replaces the task with a snapshot, but keeps the artifacts already seen if the snapshot has none. */
  #takeSnapshot(task: JsonNode): void {
    this.#task = membersOf(task);
    this.#metadata = new Map(field(task, "metadata")?.entries());
    const artifacts = field(task, "artifacts")?.items() ?? [];
    if (artifacts.length > 0) this.#artifacts = new Map();
    for (const artifact of artifacts) this.#addArtifact(artifact, false);
  }

  /** Merges an event's metadata into the task, as the SDKs do. Extensions send their final data this way. */
  #addMetadata(task: Map<string, JsonValue>, metadata: JsonNode | undefined): void {
    for (const [name, value] of metadata?.entries() ?? [])
      task.set("metadata", this.#metadata.set(name, value));
  }

  #addArtifact(artifact: JsonNode, append: boolean): void {
    const id = text(artifact, "artifactId") ?? `#${this.#artifacts.size}`;
    const base = (append && this.#artifacts.get(id)) || { members: membersOf(artifact), parts: [] };
    for (const part of field(artifact, "parts")?.items() ?? []) base.parts.push(part);
    this.#artifacts.set(id, base);
  }
}
