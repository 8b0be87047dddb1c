// The hash construction of the paper "A2A-CaseVerify", bit for bit (docs/case-bundles.md).
// A preimage is the exact bytes that are hashed: canonical JSON, so its members are written here in
// sorted order. Those that return bytes share one buffer, which saves about a tenth of a large case's time,
// so copy a result to keep it past the next call.
import { ByteBuffer, bufferOf } from "../../json/byte-buffer.ts";
import { writeCanonical } from "../../json/canonical.ts";
import type { JsonNode } from "../../json/node.ts";

export const SCHEME = "merkle_linked_case_graph_v1";

/** The fields of an exchange that its hash covers, in sorted order. */
export const ENVELOPE_FIELDS: readonly string[] = [
  "a2a_request_message",
  "a2a_rpc_request",
  "a2a_task_response",
  "agent",
  "agent_card",
  "agent_card_sha256",
  "derived_evidence_event_id",
  "jsonrpc_response",
  "ollama_model",
  "prompt_sha256",
];

/** The fields that sealing writes into an event after hashing it. The event's hash leaves them out. */
export const UNCOMMITTED_EVENT_FIELDS: ReadonlySet<string> = new Set([
  "a2a_envelope_hash",
  "event_hash",
  "predecessor_edge_hashes",
  "case_merkle_root",
  "case_root_leaf_count",
  "protection_profile",
  "merkle_leaf_index",
  "merkle_proof",
]);

const PROFILE = `"profile":"${SCHEME}"`;
const out = new ByteBuffer();

const ENVELOPE_LABELS = ENVELOPE_FIELDS.map((name, index) =>
  bufferOf(`${index === 0 ? '{"envelope":{' : ","}"${name}":`),
);
const ENVELOPE_END = bufferOf(`},"kind":"a2a_envelope",${PROFILE}}`);
const EVENT_END = bufferOf(`,"kind":"event_node",${PROFILE}}`);

export function envelopePreimage(exchange: JsonNode): Uint8Array {
  out.clear();
  for (let index = 0; index < ENVELOPE_FIELDS.length; index++) {
    out.append(ENVELOPE_LABELS[index] as ByteBuffer);
    const value = exchange.member(ENVELOPE_FIELDS[index] as string);
    if (value) writeCanonical(out, value);
    else out.text("null");
  }
  out.append(ENVELOPE_END);
  return out.view();
}

export function eventPreimage(event: JsonNode): Uint8Array {
  out.clear();
  out.text('{"event":');
  writeCanonical(out, event, UNCOMMITTED_EVENT_FIELDS);
  out.append(EVENT_END);
  return out.view();
}

export function payloadPreimage(payload: JsonNode): Uint8Array {
  out.clear();
  writeCanonical(out, payload);
  return out.view();
}

/** `predecessorHash` is undefined when the predecessor is not in the bundle. */
export function edgePreimage(
  eventHash: string,
  predecessorId: string,
  predecessorHash: string | undefined,
): string {
  return predecessorHash === undefined
    ? `{"current_event_hash":"${eventHash}","kind":"broken_predecessor_edge","missing_predecessor_id":${JSON.stringify(predecessorId)},${PROFILE}}`
    : `{"current_event_hash":"${eventHash}","kind":"predecessor_edge","predecessor_event_hash":"${predecessorHash}",${PROFILE},"relation_type":"predecessor"}`;
}

export function parentPreimage(left: string, right: string): string {
  return `{"kind":"merkle_parent","left":"${left}",${PROFILE},"right":"${right}"}`;
}

export const EMPTY_ROOT_PREIMAGE: string = `{"kind":"empty_case_root",${PROFILE}}`;
