// A2A objects → the model. The dialect is told from each object's shape, because evidence mixes them.

import { memoizeShortWords } from "../base/collections.ts";
import { hasOffset, millisecondsOf } from "../base/time.ts";
import { stateOf } from "../core/format/task-state.ts";
import { textOf } from "../json/compare.ts";
import type { JsonNode } from "../json/node.ts";
import type { Artifact, Message, Part, PushConfig, Status, Update } from "./model.ts";

export const snakeCaseOf: (name: string) => string = memoizeShortWords((name) =>
  name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
);

/** A protocol field, in camelCase or as Python dumps it. Never for keys inside data or metadata. */
export function field(node: JsonNode | undefined, name: string): JsonNode | undefined {
  return node?.get(name) ?? node?.get(snakeCaseOf(name));
}

/** Proto JSON may write an absent string as an empty one. */
export function text(node: JsonNode | undefined, name: string): string | undefined {
  return field(node, name)?.string || undefined;
}

export function flag(node: JsonNode | undefined, name: string): boolean {
  const value = field(node, name);
  return value?.type === "boolean" && value.spelling === "true";
}

export function strings(node: JsonNode | undefined, name: string): string[] {
  return (field(node, name)?.items() ?? []).flatMap((item) => item.string ?? []);
}

/**
 * `nested` is for v0.3 REST, which wraps data as `data.data`. Elsewhere an inner `data` belongs to the
 * payload.
 */
export function readPart(node: JsonNode, nested: boolean): Part {
  const file = field(node, "file");
  const mediaType = text(node, "mediaType") ?? text(file, "mimeType");
  const data = field(node, "data");
  if (data) return { kind: "data", data: (nested && data.get("data")) || data, mediaType };
  const bytes = field(node, "raw") ?? field(file, "bytes") ?? field(file, "fileWithBytes");
  const url = text(node, "url") ?? text(file, "uri") ?? text(file, "fileWithUri");
  if (file || bytes || url)
    return { kind: "file", name: text(node, "filename") ?? text(file, "name"), url, bytes, mediaType };
  return { kind: "text", text: text(node, "text") ?? "", mediaType };
}

function readParts(node: JsonNode, nested: boolean): Part[] {
  return ((field(node, "parts") ?? field(node, "content"))?.items() ?? []).map((part) =>
    readPart(part, nested),
  );
}

export function readMessage(node: JsonNode | undefined, nested: boolean = false): Message | undefined {
  if (node?.type !== "object") return undefined;
  const role = field(node, "role");
  return {
    id: text(node, "messageId"),
    fromAgent: role?.integer === 2 || /agent$/i.test(role?.string ?? ""),
    taskId: text(node, "taskId"),
    contextId: text(node, "contextId"),
    referenceTaskIds: strings(node, "referenceTaskIds"),
    parts: readParts(node, nested),
    node,
  };
}

function readStatus(node: JsonNode, nested: boolean): Status {
  const [state, stamp] = [field(node, "state"), text(node, "timestamp")];
  const [time, isPlaced] = [millisecondsOf(stamp), hasOffset(stamp)];
  return {
    state: stateOf(state),
    spelling: state ? textOf(state) : "",
    message: readMessage(field(node, "message"), nested),
    time: isPlaced ? time : undefined,
    localTime: isPlaced ? undefined : time,
  };
}

function readArtifact(node: JsonNode, nested: boolean): Artifact {
  return { id: text(node, "artifactId") ?? "", name: text(node, "name"), parts: readParts(node, nested) };
}

const WRAPPERS: readonly string[] = ["task", "statusUpdate", "artifactUpdate", "message"];

/** A Task, Message or stream event, bare or in its wrapper. Undefined for anything else. */
export function readUpdate(outer: JsonNode, nested: boolean = false): Update | undefined {
  const isBare = outer.member("status") !== undefined || outer.member("artifact") !== undefined;
  const node =
    (!isBare && WRAPPERS.map((name) => field(outer, name)).find((inner) => inner?.type === "object")) ||
    outer;
  const [status, chunk] = [field(node, "status"), field(node, "artifact")];
  const taskId = text(node, "taskId") ?? text(node, "id");
  // v0.1 called the context a session, and gave its events an `id` and a `final`.
  const contextId = text(node, "contextId") ?? text(node, "sessionId");
  if (taskId !== undefined && chunk?.type === "object") {
    const artifact = readArtifact(chunk, nested);
    const [append, lastChunk] = [flag(node, "append"), flag(node, "lastChunk")];
    return { taskId, contextId, node, kind: "artifact", artifact, append, lastChunk };
  }
  if (taskId !== undefined && status?.type === "object") {
    if (field(node, "taskId") || node.member("final"))
      return { taskId, contextId, node, kind: "status", status: readStatus(status, nested) };
    const artifacts = (field(node, "artifacts")?.items() ?? []).map((item) => readArtifact(item, nested));
    return { taskId, contextId, node, kind: "task", status: readStatus(status, nested), artifacts };
  }
  const message =
    field(node, "role") && (field(node, "parts") || field(node, "messageId"))
      ? readMessage(node, nested)
      : undefined;
  return message && { kind: "message", message, node };
}

/** Whether an update could only be A2A, and not some other API's idea of a task. */
export function isUnmistakable(update: Update | undefined): boolean {
  if (!update || update.kind === "gap") return false;
  if (update.kind === "message") return update.message.id !== undefined;
  return update.kind === "artifact" ? update.artifact.parts.length > 0 : update.status.state !== "UNKNOWN";
}

export function readPushConfig(holder: JsonNode | undefined): PushConfig | undefined {
  const config = field(holder, "config") ?? holder;
  const node =
    field(config, "taskPushNotificationConfig") ??
    field(config, "pushNotificationConfig") ??
    field(config, "pushNotification") ??
    config;
  const url = text(node, "url");
  return url === undefined
    ? undefined
    : { url, authenticated: Boolean(text(node, "token") ?? field(node, "authentication")) };
}
