// The exchanges of a case bundle as traffic: one snapshot for each task, with no headers or timing.

import { type Job, mapInBatches } from "../base/job.ts";
import { readExchange } from "../core/format/exchange.ts";
import type { JsonNode } from "../json/node.ts";
import { addResponse, newCall } from "./call.ts";
import { type Capture, newCapture } from "./model.ts";
import { field, readMessage, readPushConfig, text } from "./objects.ts";

export function* readPreserved(exchanges: readonly { node: JsonNode; path: string }[]): Job<Capture> {
  const calls = yield* mapInBatches("Reading exchanges", exchanges, ({ node, path }, entry) => {
    const { card, request, message, task } = readExchange(node);
    const place = {
      entry,
      path,
      agentName: text(node, "agent"),
      eventId: text(node, "derived_evidence_event_id"),
      card: card?.node,
    };
    // The wrapper may have been built afterwards, so its method says nothing about dialect or streaming.
    const call = newCall(place, message ? "send" : "snapshot", text(request?.node, "method") ?? "exchange");
    call.message = readMessage(message?.node);
    call.taskId = call.message?.taskId;
    call.pushConfig = readPushConfig(field(field(request?.node, "params"), "configuration"));
    call.raw.request = request?.node ?? message?.node;
    addResponse(call, task?.node ?? node.get("jsonrpc_response"));
    return call;
  });
  return newCapture({ source: "bundle", entries: calls.length, calls });
}
