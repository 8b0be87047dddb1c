// One signed message receipt, and what can be told from it alone.
import { quote, toUtf8 } from "../../../base/text.ts";
import { ed25519Bytes } from "../../../crypto/ed25519.ts";
import type { SignedBytes } from "../../../crypto/ed25519-batch.ts";
import { fromBase64Url } from "../../../crypto/jwk.ts";
import { jwkOfPem } from "../../../crypto/pem.ts";
import type { JsonNode, JsonType } from "../../../json/node.ts";
import { type Fault, unlessStated } from "./fault.ts";
import { fingerprintOfKey, runIdOf, type Seq } from "./naming.ts";
import { compact, membersNamed, prefixedHashOf } from "./spelling.ts";

const SIGNED_MEMBERS: Record<string, JsonType> = {
  v: "integer",
  task_uuid: "string",
  direction: "string",
  state: "string",
  journal_state: "string",
  reason_code: "string",
  seq: "integer",
  message_hash: "string",
  peer_card_fingerprint: "string",
  run_id: "string",
  journal_root: "string",
  journal_events: "array",
  timestamp: "integer",
};

const MEMBERS: ReadonlyMap<string, JsonType> = new Map(
  Object.entries<JsonType>({
    ...SIGNED_MEMBERS,
    signer_public_key_pem: "string",
    signature: "string",
    journal_entry_hash: "string",
  }),
);

const EXACT_PEM = /^-----BEGIN PUBLIC KEY-----\r?\n\S{60}\r?\n-----END PUBLIC KEY-----(\r?\n)?$/;

export const BINDING_MEMBERS: readonly string[] = Object.keys(SIGNED_MEMBERS);

export const STATES: ReadonlyMap<string, { journalState: string; terminal: boolean }> = new Map([
  ["submitted", { journalState: "task_submitted", terminal: false }],
  ["working", { journalState: "task_working", terminal: false }],
  ["input-required", { journalState: "task_input_required", terminal: false }],
  ["completed", { journalState: "task_completed", terminal: true }],
  ["failed", { journalState: "task_failed", terminal: true }],
  ["canceled", { journalState: "task_canceled", terminal: true }],
]);

export interface Receipt {
  node: JsonNode;
  taskId: string;
  seq: Seq;
  state: string;
  timestamp: number | bigint;
  messageHash: string;
  peer: string;
  contentHash: string;
  /** The fingerprint of the public key in the receipt. Undefined if the key cannot be read. */
  signer: string | undefined;
}

export function looksLikeReceipt(node: JsonNode): boolean {
  return ["task_uuid", "message_hash", "journal_root"].every((name) => node.member(name));
}

/** Why the JSON is not a well-formed receipt. Undefined if it is one. */
export function malformation(node: JsonNode): Fault | undefined {
  if (node.type !== "object") return { clause: "is not a JSON object" };
  for (const [member, type] of MEMBERS) {
    const found = node.member(member)?.type;
    if (!found) return { clause: `lacks ${quote(member)}`, member };
    if (found !== type) return { clause: `has ${quote(member)} as ${found} and not as ${type}`, member };
  }
  if (node.get("task_uuid")?.is("")) return { clause: "names no task", member: "task_uuid" };
  return node.get("v")?.integer === 1 ? undefined : { clause: "is not of version 1", member: "v" };
}

/** Call this only after `malformation(node)` has found nothing. */
export function readReceipt(node: JsonNode): Receipt {
  return {
    node,
    taskId: textAt(node, "task_uuid"),
    seq: node.get("seq")?.integer as Seq,
    state: textAt(node, "state"),
    timestamp: node.get("timestamp")?.integer as number | bigint,
    messageHash: textAt(node, "message_hash"),
    peer: textAt(node, "peer_card_fingerprint"),
    contentHash: prefixedHashOf(bindingOf(node)),
    signer: signerOf(node).fingerprint,
  };
}

export function textAt(node: JsonNode | undefined, member: string): string {
  return node?.get(member)?.string ?? "";
}

export function bindingOf(node: JsonNode): string {
  return compact(membersNamed(node, BINDING_MEMBERS));
}

interface Signer {
  pem: string;
  key?: Uint8Array<ArrayBuffer>;
  fingerprint?: string;
}

/** A folder's receipts mostly share one key, which is then decoded once. */
let lastSigner: Signer = { pem: "" };

function signerOf(node: JsonNode): Signer {
  const pem = textAt(node, "signer_public_key_pem");
  if (pem !== lastSigner.pem) {
    const key = EXACT_PEM.test(pem) ? ed25519Bytes(jwkOfPem(pem)) : undefined;
    lastSigner = { pem, key, fingerprint: key && fingerprintOfKey(key) };
  }
  return lastSigner;
}

/** Undefined when the key or the signature is not encoded exactly as Bernstein writes it. */
export function signedPartOf({ node }: Receipt): SignedBytes | undefined {
  const [key, signature] = [signerOf(node).key, exactSignature(textAt(node, "signature"))];
  return key && signature && { key, signature, data: toUtf8(bindingOf(node)) };
}

/** The last character has four spare bits, which must be zero or one signature would have sixteen spellings. */
export function exactSignature(text: string): Uint8Array<ArrayBuffer> | undefined {
  return /^[\w-]{85}[AQgw]$/.test(text) ? fromBase64Url(text) : undefined;
}

export function inconsistencies({ node, taskId, state, messageHash }: Receipt): Fault[] {
  const direction = textAt(node, "direction");
  const journalState = STATES.get(state)?.journalState;
  const [event, another] = node.get("journal_events")?.items() ?? [];
  const faults: Fault[] = [];
  const requireStated = (member: string, expected: string, clause: string): number =>
    faults.push(...unlessStated(node, member, expected, clause));
  if (!/^(in|out)bound$/.test(direction))
    faults.push({ clause: `has the unknown direction ${quote(direction)}`, member: "direction" });
  if (journalState)
    requireStated("journal_state", journalState, "has a journal state that does not go with its state");
  else faults.push({ clause: `has the unknown state ${quote(state)}`, member: "state" });
  requireStated("run_id", runIdOf(taskId), "names a run that is not its task's");
  if (event?.string !== messageHash || another)
    faults.push({ clause: "does not list just its own message", member: "journal_events" });
  return faults;
}

export function extraMembers({ node }: Receipt): string[] {
  return node.names().filter((name) => !MEMBERS.has(name));
}

export function messagePreimage({ node }: Receipt, bodySha256: string): string {
  return compact({
    ...membersNamed(node, ["v", "task_uuid", "direction", "state", "seq"]),
    body_sha256: bodySha256,
  });
}
