// A request and its responses → a Call, for every source of traffic.

import type { JsonNode } from "../json/node.ts";
import { isAgentCard } from "./card.ts";
import { type Call, type CallError, isSend, type Operation } from "./model.ts";
import { field, readMessage, readPushConfig, readUpdate, text } from "./objects.ts";
import { operationOfMethod } from "./operations.ts";

export type Place = Pick<Call, "entry" | "path"> & Partial<Call>;

export function isRpc(node: JsonNode | undefined): boolean {
  return node?.member("jsonrpc") !== undefined;
}

/** Every member is spelled out, in one order: spreading `place` made a large capture much slower. */
export function newCall(place: Place, operation: Operation, method: string): Call {
  const { entry, path, url, endpoint, agentName, eventId, start, end, taskId, card } = place;
  const {
    isV1 = false,
    credentials = [],
    outcome = "not preserved",
    updates = [],
    raw = { responses: [] },
  } = place;
  return {
    entry,
    path,
    operation,
    method,
    isV1,
    url,
    endpoint,
    tenant: undefined,
    agentName,
    eventId,
    start,
    end,
    credentials,
    message: undefined,
    taskId,
    pushConfig: undefined,
    card,
    outcome,
    error: undefined,
    streamed: false,
    textRestored: false,
    updates,
    raw,
  };
}

export function rpcCall(place: Place, request: JsonNode): Call {
  const method = text(request, "method") ?? "";
  const call = newCall(place, operationOfMethod(method), method);
  call.isV1 = /^[A-Z]/.test(method);
  call.raw.request = request;
  return withParams(call, field(request, "params"), false);
}

export function withParams(call: Call, params: JsonNode | undefined, nested: boolean): Call {
  const sends = isSend(call);
  call.tenant = text(params, "tenant");
  call.message = sends
    ? readMessage(field(params, "message") ?? field(params, "request"), nested)
    : undefined;
  call.taskId ??= sends ? call.message?.taskId : (text(params, "taskId") ?? text(params, "id"));
  if (sends || call.operation === "push-create")
    call.pushConfig = readPushConfig(sends ? field(params, "configuration") : params);
  return call;
}

const CODES_BY_REASON: ReadonlyMap<string | undefined, number> = new Map([
  ["TASK_NOT_FOUND", -32001],
  ["TASK_NOT_CANCELABLE", -32002],
  ["PUSH_NOTIFICATION_NOT_SUPPORTED", -32003],
  ["UNSUPPORTED_OPERATION", -32004],
  ["CONTENT_TYPE_NOT_SUPPORTED", -32005],
  ["INVALID_AGENT_RESPONSE", -32006],
  ["EXTENDED_AGENT_CARD_NOT_CONFIGURED", -32007],
  ["EXTENSION_SUPPORT_REQUIRED", -32008],
  ["VERSION_NOT_SUPPORTED", -32009],
]);

/** JSON-RPC's and v1.0 REST's `{error}`, and v0.3 REST's bare `{code, message}`. */
function errorIn(body: JsonNode): CallError | undefined {
  const error =
    body.get("error") ??
    (body.get("code")?.type === "integer" && body.get("message")?.type === "string" ? body : undefined);
  if (!error) return undefined;
  const code = Number(error.get("code")?.integer ?? 0);
  const reasons = ((error.get("details") ?? error.get("data"))?.items() ?? []).map((detail) =>
    CODES_BY_REASON.get(text(detail, "reason")),
  );
  return {
    code,
    rpcCode: code < 0 ? code : reasons.find(Boolean),
    message: text(error, "message") ?? error.string ?? "",
  };
}

/** Adds one response, or one event of a stream, to the call. `body` is undefined if it could not be read. */
export function addResponse(call: Call, body: JsonNode | undefined, nested: boolean = false): void {
  if (!body) {
    if (call.streamed) call.updates.push({ kind: "gap" });
    return;
  }
  call.raw.responses.push(body);
  const error = errorIn(body);
  if (error) {
    call.error ??= error;
    // An error in the middle of a stream does not undo what was already accepted.
    if (call.outcome !== "success") call.outcome = "error";
    return;
  }
  const result = isRpc(body) || (call.streamed && body.member("result")) ? body.member("result") : body;
  if (!result || call.outcome === "error") return;
  call.outcome = "success";
  if (call.operation === "card" || call.operation === "extended-card")
    call.card = isAgentCard(result) ? result : undefined;
  for (const item of call.operation === "list" ? (field(result, "tasks") ?? result).items() : [result]) {
    const update = readUpdate(item, nested);
    if (update) call.updates.push(update);
  }
}
