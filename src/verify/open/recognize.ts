// One plain file → what it holds. The same reader serves both doors, evidence and trust: what a
// file is allowed to do is decided by the door, in workspace/.

import { isLogRecord, readLog } from "../../a2a/log.ts";
import { isDefined } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { fromUtf8, listOf } from "../../base/text.ts";
import { fromWindows1252 } from "../../base/windows-1252.ts";
import { contentOfRecords, isCaseRecord } from "../../evidence/case/read/records.ts";
import { storeFileOf } from "../../evidence/receipts/read/store-file.ts";
import { asUtf8 } from "../../intake/encoding.ts";
import { isNamedHmacKey, looksLikeHmacKey } from "../../intake/hmac-key.ts";
import { jsonLines } from "../../intake/lines.ts";
import {
  archiveKind,
  beginsAsJson,
  documentKind,
  isPublicKeyPem,
  unreadArchiveKind,
} from "../../intake/sniff.ts";
import type { PlainFile } from "../../intake/unpack.ts";
import { unreadableFile } from "../../intake/unreadable.ts";
import type { JsonNode } from "../../json/node.ts";
import { readJsonRecords } from "../../json/read.ts";
import { placeIn } from "../../json/syntax-error.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import { readManifest } from "../../trust/manifest.ts";
import { readSpreadsheet } from "../../trust/spreadsheet.ts";
import { trustFileOfPem } from "../../trust/trust-file.ts";
import type { Content } from "./content.ts";
import { evidenceOf, isManifest, recognizeDocument } from "./documents.ts";
import { holdsPemKey, mayHoldSecret } from "./secrets.ts";

const LARGEST_SPREADSHEET = 32 * 1024 * 1024;

export function* recognize(file: PlainFile, diagnostics: Diagnostics): Job<Content> {
  try {
    const content = yield* contentOf(file, diagnostics);
    return mayHoldSecret(file.bytes, content) ? { kind: "private-key" } : content;
  } catch (error) {
    // Unreadable exchanges must stay known as such, or their bundle would be judged without them.
    if (unreadableFile(file.name, file.bytes).holds === "exchanges" || !mayHoldSecret(file.bytes, undefined))
      throw error;
    diagnostics.record(file.name, error);
    return { kind: "private-key" };
  }
}

function* contentOf(file: PlainFile, diagnostics: Diagnostics): Job<Content> {
  const { name, bytes: original, place } = file;
  if (isNamedHmacKey(name) && !place && !beginsAsJson(original)) return { kind: "private-key" };
  if (!beginsAsJson(original) && place && holdsPemKey(original)) return { kind: "private-key" };
  if (place) return { kind: "store-file", file: storeFileOf(file, place, diagnostics) };
  if (looksLikeHmacKey(original)) return { kind: "private-key" };
  const archive = unreadArchiveKind(original);
  if (archive)
    throw new InputError(
      `This is a ${archive} archive, which is not read. Unpack it yourself, then open the files.`,
    );
  const document =
    archiveKind(original) === "zip"
      ? "an Office document (save a spreadsheet of roots as CSV, or paste its cells)"
      : documentKind(original);
  if (document) return { kind: "other", description: document, isJson: false };
  const { bytes, tolerated } = asUtf8(original);
  if (!beginsAsJson(bytes) && holdsPemKey(bytes) && !jsonLines(bytes, isLogRecord))
    return { kind: "private-key" };
  if (isPublicKeyPem(bytes))
    return { kind: "trust-file", file: trustFileOfPem(new TextDecoder().decode(bytes), name) };
  const table = beginsAsJson(bytes) ? undefined : recognizeTable(name, bytes, diagnostics);
  const content = table ?? (yield* recognizeJson(name, bytes, tolerated, diagnostics));
  if (content.kind !== "other" && tolerated.length > 0)
    diagnostics.note(name, "tolerated", `Read with ${listOf(tolerated, 5)}.`);
  return content;
}

function recognizeTable(name: string, bytes: Uint8Array, diagnostics: Diagnostics): Content | undefined {
  // A file that calls itself JSON deserves to be told where it stops being JSON.
  if (isNamedJson(name) || bytes.length > LARGEST_SPREADSHEET || bytes.includes(0)) return undefined;
  try {
    const sheet = readSpreadsheet(decodeTable(name, bytes, diagnostics), name);
    for (const note of sheet?.notes ?? []) diagnostics.note(name, "tolerated", note);
    return sheet && { kind: "roots", roots: sheet.roots, rowErrors: sheet.errors };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const description = "a table that cannot be read as a list of roots";
    return { kind: "other", description, isJson: false, faultAsTrust: error.message };
  }
}

/** Excel's plain "CSV" is in the Windows code page. No hash is taken over a table's text. */
function decodeTable(name: string, bytes: Uint8Array, diagnostics: Diagnostics): string {
  try {
    return fromUtf8(bytes);
  } catch {
    if (/\.[ct]sv$/i.test(name))
      diagnostics.note(name, "tolerated", "It is not UTF-8, and was read as Windows-1252.");
    return fromWindows1252(bytes);
  }
}

function isNamedJson(name: string): boolean {
  return /\.(json|jsonl|ndjson|har)(\.gz)?$/i.test(name);
}

function* recognizeJson(
  name: string,
  bytes: Uint8Array,
  tolerated: string[],
  diagnostics: Diagnostics,
): Job<Content> {
  let values: [JsonNode, ...JsonNode[]];
  try {
    values = yield* readJsonRecords(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A log is often cut off, or has other output between its messages. A bundle gets no such grace.
    const lines = jsonLines(bytes, isLogRecord);
    if (lines) return { kind: "capture", capture: yield* readLog(lines) };
    const recorded = yield* recognizeTornLog(name, bytes, diagnostics);
    if (recorded) return recorded;
    if (isNamedJson(name) || beginsAsJson(bytes)) throw error;
    // The parser's own message quotes the text, which may be anything, a password too.
    const place = placeIn(error);
    const description =
      bytes.length === 0 ? "empty" : `not JSON${place ? ` (at ${place})` : ""}, and no list of roots`;
    return { kind: "other", description, isJson: false };
  }
  const [first] = values;
  const isList = values.length > 1 || first.type === "array";
  const records = values.length === 1 && isList ? first.items() : values;
  if (!isList && !isCaseRecord(first)) return yield* recognizeDocument(name, first);
  if (records.some(isCaseRecord)) {
    tolerated.push(
      values.length > 1 ? "one record a line (JSON Lines)" : "bare records in place of a bundle",
    );
    return yield* evidenceOf(contentOfRecords(records, name), name);
  }
  if (records.some(isLogRecord)) return { kind: "capture", capture: yield* readLog(records) };
  if (records.length > 0 && records.every(isManifest)) {
    return {
      kind: "roots",
      roots: records.map((record, index) => readManifest(record, `${name}, entry ${index + 1}`)),
      rowErrors: [],
    };
  }
  if (records.some((record) => record.member("events"))) {
    throw new InputError(
      `The file holds several documents, the last at ${records.at(-1)?.place}. Each bundle needs a file of its own.`,
    );
  }
  return { kind: "other", description: "a JSON list, but not of events or exchanges (at /0)", isJson: true };
}

/** A recorder's log in which a crash left a line unfinished. Sealed events never get this grace. */
function* recognizeTornLog(
  name: string,
  bytes: Uint8Array,
  diagnostics: Diagnostics,
): Job<Content | undefined> {
  const lines = jsonLines(bytes, isCaseRecord);
  const whole = lines?.filter(isDefined) ?? [];
  if (!lines || !whole.some((line) => line.get("case_id")) || whole.some((line) => line.member("event_hash")))
    return undefined;
  const torn = [...lines.keys()].filter((index) => !lines[index]).map((index) => String(index + 1));
  diagnostics.note(
    name,
    "skipped",
    `Record ${listOf(torn)} of this log is unfinished or unreadable, as after a crash, and was left out.`,
  );
  return yield* evidenceOf(contentOfRecords(whole, name), name);
}
