// A Task, with the updates of one stream folded into it as the SDKs fold them.

import type { TaskState } from "../core/format/task-state.ts";
import type { JsonNode } from "../json/node.ts";
import { type JsonValue, membersOf, objectOf } from "../json/write.ts";
import type { Update } from "./model.ts";
import { field, text } from "./objects.ts";

interface FoldedArtifact {
  members: Map<string, JsonValue>;
  metadata: Map<string, JsonValue>;
  parts: JsonValue[];
}

/** Members that both a Task and an event may have, but that an event does not simply replace. */
const NOT_REPLACED = /^(kind|id|(context|session)(Id|_id)|status|artifacts|metadata)$/;

export class FoldedTask {
  state: TaskState = "UNKNOWN";
  #members = new Map<string, JsonValue>();
  #metadata = new Map<string, JsonValue>();
  #artifacts = new Map<string, FoldedArtifact>();

  copy(): FoldedTask {
    const copy = new FoldedTask();
    copy.state = this.state;
    copy.#members = new Map(this.#members);
    copy.#metadata = new Map(this.#metadata);
    for (const [id, { members, metadata, parts }] of this.#artifacts)
      copy.#artifacts.set(id, { members: new Map(members), metadata: new Map(metadata), parts: [...parts] });
    return copy;
  }

  apply(update: Extract<Update, { taskId: string }>): void {
    if (update.kind === "task") this.#takeSnapshot(update.node);
    else if (this.#members.size === 0)
      this.#members = objectOf({
        id: update.taskId,
        ...(update.contextId !== undefined && { contextId: update.contextId }),
      });
    if (update.kind === "artifact")
      this.#addArtifact(field(update.node, "artifact") as JsonNode, update.append);
    else {
      this.#members.set("status", field(update.node, "status") as JsonNode);
      this.state = update.status.state;
    }
    if (update.kind !== "task") this.#takeRestated(update.node);
    // Extensions send their final data as an event's metadata.
    for (const [name, value] of field(update.node, "metadata")?.entries() ?? [])
      this.#metadata.set(name, value);
  }

  hasArtifact(id: string): boolean {
    return this.#artifacts.has(id);
  }

  /** Undefined until an update has been applied. */
  get value(): JsonValue | undefined {
    if (this.#members.size === 0) return undefined;
    const task = withMetadata(this.#members, this.#metadata);
    const artifacts = [...this.#artifacts.values()].map(({ members, metadata, parts }) =>
      withMetadata(members, metadata).set("parts", parts),
    );
    return artifacts.length > 0 ? task.set("artifacts", artifacts) : task;
  }

  /** Replaces the task with a snapshot, but keeps the artifacts already seen if the snapshot has none. */
  #takeSnapshot(task: JsonNode): void {
    this.#members = membersOf(task);
    this.#metadata = new Map();
    const artifacts = field(task, "artifacts")?.items() ?? [];
    if (artifacts.length > 0) this.#artifacts = new Map();
    for (const artifact of artifacts) this.#addArtifact(artifact, false);
  }

  /**
   * An event may restate a member of its Task, as A2A 1.1 does with `generation`. That one counts even if the Task
   * lacks it, because proto JSON leaves out a zero. An event's other members are its own.
   */
  #takeRestated(event: JsonNode): void {
    for (const [name, value] of event.entries())
      if (
        value.type !== "null" &&
        !NOT_REPLACED.test(name) &&
        (this.#members.has(name) || name === "generation")
      )
        this.#members.set(name, value);
  }

  /** An appended chunk adds its parts and metadata, and may bring the artifact's name or description. */
  #addArtifact(chunk: JsonNode, append: boolean): void {
    const id = text(chunk, "artifactId") ?? `#${this.#artifacts.size}`;
    const artifact: FoldedArtifact = (append && this.#artifacts.get(id)) || {
      members: membersOf(chunk),
      metadata: new Map(),
      parts: [],
    };
    for (const [name, value] of chunk.entries())
      if (value.string || value.items().length > 0) artifact.members.set(name, value);
    for (const [name, value] of field(chunk, "metadata")?.entries() ?? []) artifact.metadata.set(name, value);
    for (const part of field(chunk, "parts")?.items() ?? []) artifact.parts.push(part);
    this.#artifacts.set(id, artifact);
  }
}

function withMetadata(
  members: ReadonlyMap<string, JsonValue>,
  metadata: ReadonlyMap<string, JsonValue>,
): Map<string, JsonValue> {
  return metadata.size > 0 ? new Map(members).set("metadata", metadata) : new Map(members);
}
