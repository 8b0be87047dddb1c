// Tells by a file's members whether it holds the records of a case.
import { isDefined } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { fromLatin1 } from "../../base/text.ts";
import { jsonLines, refuseMistypedLines } from "../../json/lines.ts";
import type { JsonNode } from "../../json/node.ts";
import { type BundleContent, contentOfDocument } from "./bundle.ts";
import { contentOfRecords, isCaseRecord } from "./records.ts";

const LONGEST_LONE_LINE = 4096;

export function recordsInList(records: readonly JsonNode[], input: string): BundleContent | undefined {
  return records.some(isCaseRecord) ? contentOfRecords(records, input) : undefined;
}

/** `family` is the word after `caseverify-` in the document's format, if it states one of ours. */
export function recordsInDocument(
  document: JsonNode,
  family: string | undefined,
  input: string,
): BundleContent | undefined {
  const holdsRecords = document.member("events") || document.member("a2a_exchanges");
  if (family !== "bundle" && !holdsRecords && (family || !holdsReceipts(document))) return undefined;
  const content = contentOfDocument(document, input);
  if (family && !document.get("events") && !document.get("a2a_exchanges"))
    throw new InputError("The bundle has no list of events at /events.");
  return content;
}

function holdsReceipts(document: JsonNode): boolean {
  return (document.get("receipts")?.items() ?? []).some(
    (entry) => entry.member("kind") && entry.member("content"),
  );
}

/** A recorder's log in which a crash left lines unfinished, with their numbers. A file of sealed events must be whole. */
export function recordsInTornLog(
  bytes: Uint8Array,
  input: string,
): { content: BundleContent; torn: number[] } | undefined {
  // The recorder begins its log with an event or a call, and that may be the very line that was torn.
  const opening = fromLatin1(bytes.subarray(0, LONGEST_LONE_LINE));
  const beginsAsLog =
    /^\s*\{"(event_id"|format": "caseverify-log)/.test(opening) && !opening.includes('"event_hash"');
  const isOneTornLine =
    beginsAsLog && bytes.length < LONGEST_LONE_LINE && /^[^\n]*[^\n}]$/.test(opening.trim());
  const lines = isOneTornLine ? [undefined] : jsonLines(bytes, isCaseRecord);
  const whole = lines?.filter(isDefined) ?? [];
  const isLog = beginsAsLog || whole.some((line) => line.get("case_id"));
  if (!lines || !isLog || whole.some((line) => line.member("event_hash"))) return undefined;
  refuseMistypedLines(bytes, lines);
  const torn = lines.flatMap((line, index) => (line ? [] : [index + 1]));
  return { content: contentOfRecords(whole, input), torn };
}

export function isSecondFile({ document, events }: BundleContent): boolean {
  return document ? !document.get("events") : events.length === 0;
}
