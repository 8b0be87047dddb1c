// One model of A2A traffic, whichever version, binding or spelling it came in.
import { isTerminal, type TaskState } from "../core/format/task-state.ts";
import type { JsonNode } from "../json/node.ts";

export function isInterrupted(state: TaskState): boolean {
  return state === "INPUT_REQUIRED" || state === "AUTH_REQUIRED";
}

/** The agent is not working on the task: it has ended, or it waits for its caller. */
export function isAtRest(state: TaskState): boolean {
  return isTerminal(state) || isInterrupted(state);
}

export type Part = { mediaType: string | undefined } & (
  | { kind: "text"; text: string }
  | { kind: "data"; data: JsonNode }
  | { kind: "file"; name: string | undefined; url: string | undefined; bytes: JsonNode | undefined }
);

export interface Message {
  id: string | undefined;
  fromAgent: boolean;
  taskId: string | undefined;
  contextId: string | undefined;
  referenceTaskIds: string[];
  parts: Part[];
  node: JsonNode;
}

export interface Status {
  state: TaskState;
  /** As the evidence spells it. */
  spelling: string;
  message: Message | undefined;
  /** Milliseconds since 1970, by the agent's own clock. */
  time: number | undefined;
  /** In place of `time`, if the stamp has no offset. It can be compared only with another of its kind. */
  localTime: number | undefined;
}

export interface Artifact {
  id: string;
  name: string | undefined;
  parts: Part[];
}

interface AboutTask {
  taskId: string;
  contextId: string | undefined;
  node: JsonNode;
}

/** One thing that an agent reports, in a result, a stream or a webhook. */
export type Update =
  | (AboutTask & { kind: "task"; status: Status; artifacts: Artifact[] })
  | (AboutTask & { kind: "status"; status: Status })
  | (AboutTask & { kind: "artifact"; artifact: Artifact; append: boolean; lastChunk: boolean })
  | { kind: "message"; message: Message; node: JsonNode }
  /** Something in a stream that could not be read. */
  | { kind: "gap" };

export interface PushConfig {
  url: string;
  /** The webhook has a token or credentials, by which its receiver can tell who is calling. */
  authenticated: boolean;
}

export type Operation =
  | "send"
  | "stream"
  | "get"
  | "list"
  | "cancel"
  | "subscribe"
  | "push-create"
  | "push-get"
  | "push-list"
  | "push-delete"
  | "card"
  | "extended-card"
  | "webhook"
  /** An unknown method or unreadable request at an A2A endpoint. */
  | "unknown"
  /** A result or a Task whose request was not preserved. */
  | "snapshot";

export interface CallError {
  /** As given: a JSON-RPC code or an HTTP status. */
  code: number;
  /** The equivalent JSON-RPC code, if there is one. */
  rpcCode: number | undefined;
  message: string;
}

/** A request and its response. */
export interface Call {
  /** Its position in the capture, from 0. */
  entry: number;
  /** A JSON Pointer to it. */
  path: string;
  operation: Operation;
  /** The method or route, as spelled. */
  method: string;
  /** The call is known to use v1.0, whose rules are stricter. */
  isV1: boolean;
  url?: string;
  /** The address of the agent: the URL less its route and query. */
  endpoint?: string;
  /** Tells apart agents that share one endpoint. */
  tenant?: string;
  /** Bundles and logs name the agent. Bundles also name the event that owns the exchange. */
  agentName?: string;
  eventId?: string;
  /** Times that can be compared within one capture. In a dated capture they are milliseconds since 1970. */
  start?: number;
  end?: number;
  /** The credentials in the request's headers and query, those that best identify the caller first. */
  credentials: string[];
  message?: Message;
  taskId?: string;
  pushConfig?: PushConfig;
  card?: JsonNode;
  outcome: "success" | "error" | "not preserved";
  error?: CallError;
  streamed: boolean;
  /** The capture tool had stored a body's UTF-8 as Latin-1 or Windows-1252 text, and that was undone. */
  textRestored?: boolean;
  updates: Update[];
  /** What was preserved, for the reader to look into. */
  raw: { request?: JsonNode; responses: JsonNode[]; headers?: JsonNode };
}

export interface Capture {
  source: "har" | "log" | "bundle";
  /** What wrote a HAR, by its own account. */
  tool?: string;
  dated: boolean;
  /** Its times have no offset, so they give order and durations but no moment. */
  localTimes?: boolean;
  entries: number;
  calls: Call[];
  /** Entries that are not A2A. */
  unrelated: number;
  unreadable: { entry: number; path: string; reason: string }[];
  /** Public keys that were captured too. They show consistency, never identity. */
  keySets: JsonNode[];
}

export function newCapture(known: Pick<Capture, "source" | "entries"> & Partial<Capture>): Capture {
  return { dated: false, calls: [], unrelated: 0, unreadable: [], keySets: [], ...known };
}

/** A card is fetched from wherever it is served, and a webhook goes to the caller. */
export function goesToAgent({ operation }: Call): boolean {
  return operation !== "card" && operation !== "webhook";
}

export function lastStateIn(call: Call | undefined): TaskState | undefined {
  return call?.updates.findLast((update) => "status" in update)?.status.state;
}

export function isSend({ operation }: Call): boolean {
  return operation === "send" || operation === "stream";
}

export function asksForStream({ operation }: Call): boolean {
  return operation === "stream" || operation === "subscribe";
}

export function partsOf(update: Update): Part[] {
  if (update.kind === "gap") return [];
  if (update.kind === "message") return update.message.parts;
  if (update.kind === "artifact") return update.artifact.parts;
  return [
    ...(update.status.message?.parts ?? []),
    ...(update.kind === "task" ? update.artifacts.flatMap(({ parts }) => parts) : []),
  ];
}
