// What a file that could not be read might have held. It decides nothing about evidence: it only
// keeps us from judging another file in its place, and from calling it missing.
import { fromUtf8Lossy } from "../base/text.ts";

export interface UnreadableFile {
  name: string;
  /** "unknown" is a damaged archive, or a file that ends before it shows what it is. */
  holds: "events" | "exchanges" | "rules" | "something else" | "unknown";
  /** The first case id that it spells. */
  caseId: string | undefined;
}

const OPENING_BYTES = 4096;

const SIGNS: readonly [UnreadableFile["holds"], RegExp][] = [
  ["rules", /"caseverify-rulebook\//],
  ["events", /"(events|event_hash|caseverify-disclosure\/\d+)"/],
  ["exchanges", /"(a2a_exchanges|agent_card|derived_evidence_event_id)"/],
  ["events", /"caseverify-bundle\/\d+"/],
  ["rules", /"(tables|rules)"/],
  ["something else", /"(caseverify-[a-z]+\/\d+|entries|jsonrpc|contextId|protocolVersion|skills|task_uuid)"/],
];

export function unreadableFile(name: string, bytes: Uint8Array | undefined): UnreadableFile {
  // Without its zero bytes, the ASCII of a UTF-16 file reads like any other.
  const opening = fromUtf8Lossy(bytes?.subarray(0, OPENING_BYTES)).replaceAll("\0", "");
  const holds = SIGNS.find(([, pattern]) => pattern.test(opening))?.[0] ?? "unknown";
  return { name, holds, caseId: /"case_id"\s*:\s*"([^"\\]*)"/.exec(opening)?.[1] };
}
