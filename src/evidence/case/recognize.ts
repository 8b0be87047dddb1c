// Tells a bundle, a second file and a disclosure by their members.
import { isDefined } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { fromLatin1, listOf } from "../../base/text.ts";
import { type Bundle, type BundleContent, contentOfDocument, hashBundle } from "../../core/format/bundle.ts";
import { contentOfRecords, isCaseRecord } from "../../core/format/records.ts";
import { jsonLines } from "../../intake/lines.ts";
import type { JsonNode } from "../../json/node.ts";
import type { JsonFile } from "../kind.ts";
import { type Disclosure, readDisclosure } from "./disclosure/read.ts";

const LONGEST_LONE_LINE = 4096;

export type CaseContent =
  { type: "bundle" | "second-file"; bundle: Bundle } | { type: "disclosure"; disclosure: Disclosure };

export function* recognizeCase(file: JsonFile): Job<CaseContent | undefined> {
  const { name } = file;
  if (file.shape === "damaged") return yield* recognizeTornLog(file);
  const records = file.shape === "document" ? [file.document] : file.records;
  if (records.some(isCaseRecord)) {
    file.tolerated.push(
      file.shape === "lines" ? "one record a line (JSON Lines)" : "bare records in place of a bundle",
    );
    return yield* hashed(contentOfRecords(records, name), name);
  }
  if (file.shape !== "document") return undefined;
  const { document, family } = file;
  if (family === "disclosure") return { type: "disclosure", disclosure: readDisclosure(document, name) };
  const holdsRecords = document.member("events") || document.member("a2a_exchanges");
  if (family !== "bundle" && !holdsRecords && (family || !holdsReceipts(document))) return undefined;
  const content = contentOfDocument(document, name);
  if (family && !document.get("events") && !document.get("a2a_exchanges"))
    throw new InputError("The bundle has no list of events at /events.");
  return yield* hashed(content, name);
}

function holdsReceipts(document: JsonNode): boolean {
  return (document.get("receipts")?.items() ?? []).some(
    (entry) => entry.member("kind") && entry.member("content"),
  );
}

function* hashed(content: BundleContent, name: string): Job<CaseContent> {
  const hasEvents = content.document ? content.document.get("events") : content.events.length > 0;
  return { type: hasEvents ? "bundle" : "second-file", bundle: yield* hashBundle(content, name) };
}

/** A recorder's log in which a crash left a line unfinished. A file of sealed events must be whole. */
function* recognizeTornLog({
  name,
  bytes,
  diagnostics,
}: JsonFile & { shape: "damaged" }): Job<CaseContent | undefined> {
  // The recorder begins its log with an event, and that may be the very line that was torn.
  const opening = fromLatin1(bytes.subarray(0, LONGEST_LONE_LINE));
  const beginsAsLog = /^\s*\{"event_id"/.test(opening) && !opening.includes('"event_hash"');
  const isOneTornLine =
    beginsAsLog && bytes.length < LONGEST_LONE_LINE && /^[^\n]*[^\n}]$/.test(opening.trim());
  const lines = isOneTornLine ? [undefined] : jsonLines(bytes, isCaseRecord);
  const whole = lines?.filter(isDefined) ?? [];
  const isLog = beginsAsLog || whole.some((line) => line.get("case_id"));
  if (!lines || !isLog || whole.some((line) => line.member("event_hash"))) return undefined;
  const torn = [...lines.keys()].filter((index) => !lines[index]).map((index) => String(index + 1));
  diagnostics.note(
    name,
    "skipped",
    `Record ${listOf(torn)} of this log is unfinished or unreadable, as after a crash, and was left out.`,
  );
  return yield* hashed(contentOfRecords(whole, name), name);
}
