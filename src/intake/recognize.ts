// One plain file → what it holds. The same reader serves both doors, evidence and trust: what a
// file is allowed to do is decided by the door, in workspace/.
import { InputError } from "../base/input-error.ts";
import type { Task } from "../base/task.ts";
import { fromUtf8, listOf, quote } from "../base/text.ts";
import { fromWindows1252 } from "../base/windows-1252.ts";
import { type Bundle, type BundleContent, contentOfDocument, hashBundle } from "../evidence/case/bundle.ts";
import { type Profile, readProfile } from "../evidence/case/profile/profile.ts";
import { contentOfRecords, isCaseRecord } from "../evidence/case/records.ts";
import type { JsonNode } from "../json/node.ts";
import { readJsonRecords } from "../json/read.ts";
import { readManifest } from "../trust/manifest.ts";
import type { RootRecord } from "../trust/root.ts";
import { readSpreadsheet } from "../trust/spreadsheet.ts";
import { readTrustFile, type TrustFile } from "../trust/trust-file.ts";
import { asUtf8 } from "./encoding.ts";
import type { Log } from "./log.ts";
import { archiveKind, beginsAsJson, documentKind, unreadArchiveKind } from "./sniff.ts";

export type Content =
  | { kind: "bundle" | "exchanges"; bundle: Bundle }
  | { kind: "roots"; roots: RootRecord[]; rowErrors: string[] }
  | { kind: "trust-file"; file: TrustFile }
  | { kind: "profile"; profile: Profile }
  /** `isJson` says whether anyone could have taken it for evidence. */
  | { kind: "other"; description: string; isJson: boolean };

const LARGEST_SPREADSHEET = 32 * 1024 * 1024;

export function* recognize(name: string, original: Uint8Array, log: Log): Task<Content> {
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
  const table = beginsAsJson(bytes) ? undefined : recognizeTable(name, bytes, log);
  const content = table ?? (yield* recognizeJson(name, bytes, tolerated));
  if (content.kind !== "other" && tolerated.length > 0)
    log.note(name, "tolerated", `Read with ${listOf(tolerated, 5)}.`);
  return content;
}

function recognizeTable(name: string, bytes: Uint8Array, log: Log): Content | undefined {
  // A file that calls itself JSON deserves to be told where it stops being JSON.
  if (isNamedJson(name) || bytes.length > LARGEST_SPREADSHEET || bytes.includes(0)) return undefined;
  const sheet = readSpreadsheet(decodeTable(name, bytes, log), name);
  for (const note of sheet?.notes ?? []) log.note(name, "tolerated", note);
  return sheet && { kind: "roots", roots: sheet.roots, rowErrors: sheet.errors };
}

/** Excel's plain "CSV" is in the Windows code page. No hash is taken over a table's text. */
function decodeTable(name: string, bytes: Uint8Array, log: Log): string {
  try {
    return fromUtf8(bytes);
  } catch {
    if (/\.[ct]sv$/i.test(name))
      log.note(name, "tolerated", "It is not UTF-8, and was read as Windows-1252.");
    return fromWindows1252(bytes);
  }
}

function isNamedJson(name: string): boolean {
  return /\.(json|jsonl|ndjson|har)(\.gz)?$/i.test(name);
}

function* recognizeJson(name: string, bytes: Uint8Array, tolerated: string[]): Task<Content> {
  let values: [JsonNode, ...JsonNode[]];
  try {
    values = yield* readJsonRecords(bytes);
  } catch (error) {
    if (!(error instanceof InputError) || isNamedJson(name) || beginsAsJson(bytes)) throw error;
    const description =
      bytes.length === 0
        ? "empty"
        : `not JSON (${error.message.replace(/^Not valid JSON: |\.( .*)?$/g, "")})`;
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

function* recognizeDocument(name: string, document: JsonNode): Task<Content> {
  const format = document.get("format")?.string ?? "";
  const family = /^caseverify-([a-z-]+)\//.exec(format)?.[1];
  if (family === "bundle" || document.member("events") || document.member("a2a_exchanges")) {
    if (!document.get("events") && !document.get("a2a_exchanges") && format.endsWith("/1")) {
      throw new InputError("The bundle has no list of events at /events.");
    }
    return yield* evidenceOf(contentOfDocument(document, name), name);
  }
  if (family === "manifest" || (!family && isManifest(document)))
    return { kind: "roots", roots: [readManifest(document, name)], rowErrors: [] };
  if (family === "trust") return { kind: "trust-file", file: readTrustFile(document, name) };
  if (family === "profile" || (!family && document.member("node_types")))
    return { kind: "profile", profile: readProfile(document, name) };
  if (family === "report")
    return {
      kind: "other",
      description: "a CaseVerify report, which records a decision and holds no evidence",
      isJson: true,
    };
  if (family)
    throw new InputError(
      `The format ${quote(format)} at /format is not one that this release reads. A newer version of CaseVerify may open it.`,
    );
  return {
    kind: "other",
    description: "JSON, but no evidence: a case bundle has a list of events at /events",
    isJson: true,
  };
}

function isManifest(node: JsonNode): boolean {
  return node.member("case_merkle_root") !== undefined && !node.member("events") && !isCaseRecord(node);
}

function* evidenceOf(content: BundleContent, name: string): Task<Content> {
  const onlyExchanges = content.document ? !content.document.get("events") : content.events.length === 0;
  return { kind: onlyExchanges ? "exchanges" : "bundle", bundle: yield* hashBundle(content, name) };
}
