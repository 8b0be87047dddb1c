// The hash construction of the paper "A2A-CaseVerify", bit for bit (docs/case-bundles.md).
// Members are written in the order that the canonical form sorts them. Each function returns the
// exact bytes to hash, valid only until the next call.
import { ByteBuffer } from "../../json/byte-buffer.ts";
import { writeCanonical } from "../../json/canonical.ts";
import type { JsonNode } from "../../json/node.ts";

export const SCHEME = "merkle_linked_case_graph_v1";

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

/** In canonical order. */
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

const PROFILE = `"profile":"${SCHEME}"`;
const out = new ByteBuffer();

export function envelopePreimage(exchange: JsonNode): Uint8Array {
  out.clear();
  let before = '{"envelope":{';
  for (const name of ENVELOPE_FIELDS) {
    out.text(`${before}"${name}":`);
    const value = exchange.member(name);
    if (value) writeCanonical(out, value);
    else out.text("null");
    before = ",";
  }
  out.text(`},"kind":"a2a_envelope",${PROFILE}}`);
  return out.view();
}

export function eventPreimage(event: JsonNode): Uint8Array {
  out.clear();
  out.text('{"event":');
  writeCanonical(out, event, UNCOMMITTED_EVENT_FIELDS);
  out.text(`,"kind":"event_node",${PROFILE}}`);
  return out.view();
}

/** `predecessorHash` is undefined when the predecessor is not in the bundle. */
export function edgePreimage(
  eventHash: string,
  predecessorId: string,
  predecessorHash: string | undefined,
): Uint8Array {
  const start = `{"current_event_hash":"${eventHash}"`;
  return bytesOf(
    predecessorHash === undefined
      ? `${start},"kind":"broken_predecessor_edge","missing_predecessor_id":${JSON.stringify(predecessorId)},${PROFILE}}`
      : `${start},"kind":"predecessor_edge","predecessor_event_hash":"${predecessorHash}",${PROFILE},"relation_type":"predecessor"}`,
  );
}

export function parentPreimage(left: string, right: string): Uint8Array {
  return bytesOf(`{"kind":"merkle_parent","left":"${left}",${PROFILE},"right":"${right}"}`);
}

export function emptyRootPreimage(): Uint8Array {
  return bytesOf(`{"kind":"empty_case_root",${PROFILE}}`);
}

function bytesOf(text: string): Uint8Array {
  out.clear();
  out.text(text);
  return out.view();
}
