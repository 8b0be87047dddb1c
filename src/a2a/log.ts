// A log of JSON-RPC messages, one a line, or loose Tasks. A line may wrap its message with a time,
// a URL and headers.

import { addTo } from "../base/collections.ts";
import { type Job, mapInBatches } from "../base/job.ts";
import { hasOffset, millisecondsOf } from "../base/time.ts";
import { textOf } from "../json/compare.ts";
import type { JsonNode } from "../json/node.ts";
import { endpointOf } from "./address.ts";
import { addResponse, isRpc, newCall, type Place, rpcCall } from "./call.ts";
import { isAgentCard } from "./card.ts";
import { asksForStream, type Call, type Capture, newCapture } from "./model.ts";
import { isUnmistakable, readUpdate, text } from "./objects.ts";
import { operationOfMethod } from "./operations.ts";
import { credentialsIn } from "./secrets.ts";

const WRAPPER_MEMBERS: readonly string[] = ["request", "response", "message", "body", "payload", "data"];

function messagesIn(line: JsonNode): JsonNode[] {
  const wrapped = isRpc(line) ? [] : WRAPPER_MEMBERS.flatMap((name) => line.get(name) ?? []).filter(isRpc);
  return wrapped.length > 0 ? wrapped : [line];
}

export function isLogRecord(line: JsonNode): boolean {
  return messagesIn(line).some(
    (message) =>
      (isRpc(message) && operationOfMethod(text(message, "method")) !== "unknown") ||
      isUnmistakable(readUpdate(message.get("result") ?? message)),
  );
}

/** `lines` has undefined for a line that is not JSON. */
export function* readLog(lines: readonly (JsonNode | undefined)[]): Job<Capture> {
  const stampOf = (line: JsonNode): string | undefined =>
    text(line, "timestamp") ?? text(line, "time") ?? text(line, "ts");
  const stamps = lines.flatMap((line) => (line ? [stampOf(line)] : []));
  const localTimes = !stamps.some(hasOffset);
  // Times with and without an offset cannot be ordered against each other, so the order of the lines stands in.
  const dated = stamps.every(
    (stamp) => millisecondsOf(stamp) !== undefined && hasOffset(stamp) !== localTimes,
  );
  const capture = newCapture({ source: "log", dated, localTimes, entries: lines.length });
  const pairing = new Pairing(capture);
  yield* mapInBatches("Reading messages", lines, (line, entry) => {
    const path = lines.length > 1 ? `/${entry}` : "";
    if (!line) return void capture.unreadable.push({ entry, path, reason: "it is not readable JSON" });
    const messages = messagesIn(line);
    const wrapper = messages[0] === line && !isRpc(line) ? undefined : line;
    const url = text(wrapper, "url") ?? text(wrapper, "endpoint");
    const headers = (wrapper?.get("headers")?.entries() ?? []).map(([name, value]): [string, string] => [
      name,
      textOf(value),
    ]);
    const at = dated ? millisecondsOf(stampOf(line)) : entry;
    const place = {
      entry,
      path,
      url,
      endpoint: url && endpointOf(url),
      agentName: text(wrapper, "agent"),
      start: at,
      credentials: credentialsIn(headers),
    };
    if (!messages.map((message) => pairing.take(message, place)).includes(true)) capture.unrelated++;
  });
  return capture;
}

/** Pairs responses with requests. Every client starts its ids at 1, so only an unambiguous match is made. */
class Pairing {
  readonly #capture: Capture;
  readonly #waiting = new Map<string, Call[]>();
  /** The latest stream under each id, and under each id and task. */
  readonly #streams = new Map<string, Call>();

  constructor(capture: Capture) {
    this.#capture = capture;
  }

  /** False for a message that is not A2A. */
  take(message: JsonNode, place: Place): boolean {
    const idNode = isRpc(message) ? message.get("id") : undefined;
    const id = idNode && textOf(idNode);
    if (isRpc(message) && message.get("method")) {
      const call = rpcCall(place, message);
      if (id !== undefined) addTo(this.#waiting, id, call);
      return call.operation !== "unknown" && this.#capture.calls.push(call) > 0;
    }
    const update = readUpdate(message.get("result") ?? message);
    const taskId = update && "taskId" in update ? update.taskId : undefined;
    const call =
      (id !== undefined && this.#requestFor(id, taskId, update?.kind === "task", place)) ||
      this.#standalone(message, place, isUnmistakable(update));
    if (!call || call.operation === "unknown") return false;
    call.streamed = asksForStream(call);
    call.end = place.start;
    addResponse(call, message);
    if (call.streamed) this.#streams.set(`${id}`, call).set(`${id} ${taskId}`, call);
    return true;
  }

  #requestFor(
    id: string,
    taskId: string | undefined,
    isSnapshot: boolean,
    { endpoint }: Place,
  ): Call | undefined {
    const all = this.#waiting.get(id) ?? [];
    const waiting = all.filter((call) => (endpoint ?? call.endpoint) === call.endpoint);
    const stream = this.#streams.get(taskId === undefined ? id : `${id} ${taskId}`);
    const asked = waiting.some((call) => call.taskId === taskId);
    if (stream && (waiting.length === 0 || (taskId !== undefined && !isSnapshot && !asked))) return stream;
    const fitting = waiting.filter((call) => taskId === undefined || (call.taskId ?? taskId) === taskId);
    this.#waiting.set(id, all.filter((call) => !fitting.includes(call)).slice(-8));
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  /** A call for a response whose request is not in the log. It has no start time. */
  #standalone(message: JsonNode, place: Place, isUpdate: boolean): Call | undefined {
    const isCard = isAgentCard(message.get("result") ?? message);
    if (!isCard && !isUpdate) return undefined;
    const unstarted = { ...place, start: undefined };
    const call = isCard ? newCall(unstarted, "card", "Agent Card") : newCall(unstarted, "snapshot", "result");
    this.#capture.calls.push(call);
    return call;
  }
}
