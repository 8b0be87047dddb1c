// What a file that could not be read might have held. It decides nothing about evidence: it only
// keeps us from judging another file in its place, and from calling it missing.
import { fromUtf8Lossy } from "../base/text.ts";

export interface UnreadableFile {
  name: string;
  /** "unknown" is a damaged archive, or a file that ends before it shows what it is. */
  holds: "events" | "exchanges" | "something else" | "unknown";
  /** The first case id that it spells. */
  caseId: string | undefined;
  mayBeRulebook?: boolean;
}

const OPENING_BYTES = 4096;
/** A rulebook may state its format last, so more of a file is searched for one. */
const RULEBOOK_BYTES = 256 * 1024;

const SIGNS: readonly [UnreadableFile["holds"], RegExp][] = [
  ["something else", /"caseverify-rulebook\//],
  ["events", /"(events|event_hash|caseverify-disclosure\/\d+)"/],
  ["exchanges", /"(a2a_exchanges|agent_card|derived_evidence_event_id)"/],
  ["events", /"caseverify-bundle\/\d+"/],
  [
    "something else",
    /"(caseverify-[a-z]+\/\d+|entries|jsonrpc|contextId|protocolVersion|skills|task_uuid|tables)"/,
  ],
];

export function unreadableFile(name: string, bytes: Uint8Array | undefined): UnreadableFile {
  const opening = openingOf(bytes, OPENING_BYTES);
  const holds = SIGNS.find(([, pattern]) => pattern.test(opening))?.[0] ?? "unknown";
  return {
    name,
    holds,
    caseId: /"case_id"\s*:\s*"([^"\\]*)"/.exec(opening)?.[1],
    mayBeRulebook: mayBeRulebook(name, bytes),
  };
}

/** The name counts too, because it is all that is left of a file that is empty or cannot be opened. */
export function mayBeRulebook(name: string, bytes: Uint8Array | undefined): boolean {
  return (
    /rulebook[^/]*$/i.test(name) ||
    /caseverify-rulebook|"(tables|rules)"/.test(openingOf(bytes, RULEBOOK_BYTES))
  );
}

/** A stricter test, for a folder's other files: they may speak of rulebooks, and a manual may quote one. */
export function statesRulebookFormat(name: string, bytes: Uint8Array): boolean {
  return (
    !/\.(md|html?)$/i.test(name) &&
    /format\w?["“”']?\s{0,9}:\s{0,9}["“”']?caseverify-rulebook/i.test(openingOf(bytes, RULEBOOK_BYTES))
  );
}

/** Without its zero bytes, the ASCII of a UTF-16 file reads like any other. */
function openingOf(bytes: Uint8Array | undefined, length: number): string {
  return fromUtf8Lossy(bytes?.subarray(0, length)).replaceAll("\0", "");
}
