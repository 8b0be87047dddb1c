// JSON text → what it holds, told by its members and never by its name.

import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { quote } from "../../base/text.ts";
import { isConfirmation, readConfirmation } from "../../core/anchors/confirmation.ts";
import { isSignedManifest, readSignedManifest } from "../../core/anchors/signed-manifest.ts";
import { type JsonFile, NotEvidence } from "../../evidence/kind.ts";
import { KINDS } from "../../evidence/registry.ts";
import { beginsAsJson } from "../../intake/sniff.ts";
import type { JsonNode } from "../../json/node.ts";
import { readJsonRecords } from "../../json/read.ts";
import { placeIn } from "../../json/syntax-error.ts";
import { holdsPrivateKey } from "../../trust/key-sets.ts";
import { trustIn, trustInList } from "../../trust/recognize.ts";
import type { Content } from "./content.ts";

type Reading = Pick<JsonFile, "name" | "diagnostics" | "tolerated">;

const ASKING_ORDER = KINDS.toSorted((a, b) => Number(a.recognizesLast ?? 0) - Number(b.recognizesLast ?? 0));

export function isNamedJson(name: string): boolean {
  return /\.(json|jsonl|ndjson|har)(\.gz)?$/i.test(name);
}

export function* recognizeJson(bytes: Uint8Array, reading: Reading): Job<Content> {
  let values: [JsonNode, ...JsonNode[]];
  try {
    values = yield* readJsonRecords(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return (
      (yield* evidenceIn({ ...reading, shape: "damaged", bytes })) ?? notJson(bytes, reading.name, error)
    );
  }
  const [first, second] = values;
  if (second) return yield* recognizeRecords({ ...reading, shape: "lines", records: values });
  if (first.type === "array")
    return yield* recognizeRecords({ ...reading, shape: "list", records: first.items() });
  return yield* recognizeDocument(first, reading);
}

function* evidenceIn(file: JsonFile): Job<Content | undefined> {
  try {
    for (const kind of ASKING_ORDER) {
      const evidence = yield* kind.recognize(file);
      if (evidence) return { role: "evidence", kind, evidence };
    }
    return undefined;
  } catch (error) {
    if (error instanceof NotEvidence) return otherJson(error.message);
    throw error;
  }
}

function otherJson(description: string): Content {
  return { role: "other", description, isJson: true };
}

function notJson(bytes: Uint8Array, name: string, error: InputError): Content {
  if (isNamedJson(name) || beginsAsJson(bytes)) throw error;
  // The parser's own message quotes the text, which may be anything, a password too.
  const place = placeIn(error);
  const description =
    bytes.length === 0 ? "empty" : `not JSON${place ? ` (at ${place})` : ""}, and no list of roots`;
  return { role: "other", description, isJson: false };
}

function* recognizeRecords(file: JsonFile & { records: JsonNode[] }): Job<Content> {
  const { records, name } = file;
  const evidence = yield* evidenceIn(file);
  if (evidence) return evidence;
  const trust = trustInList(records, name);
  if (trust) return { role: "trust", ...trust };
  if (records.some((record) => record.member("events")))
    throw new InputError(
      `The file holds several documents, the last at ${records.at(-1)?.place}. Each bundle needs a file of its own.`,
    );
  return otherJson("a JSON list, but not of events or exchanges (at /0)");
}

function* recognizeDocument(document: JsonNode, reading: Reading): Job<Content> {
  const format = document.get("format")?.string ?? "";
  const family = /^caseverify-([a-z-]+)\//.exec(format)?.[1];
  if (isConfirmation(document)) return { role: "confirmation", signed: readConfirmation(document) };
  if (isSignedManifest(document))
    return { role: "signed-manifest", manifest: readSignedManifest(document, reading.name) };
  if ((family ?? "trust") === "trust" && holdsPrivateKey(document) && !document.member("events"))
    return { role: "secret" };
  const evidence = yield* evidenceIn({ ...reading, shape: "document", document, family });
  if (evidence) return evidence;
  const trust = trustIn(document, family, reading.name);
  if (trust?.remark) reading.diagnostics.note(reading.name, "skipped", trust.remark);
  if (trust) return { role: "trust", ...trust };
  if (family === "mapping") return { role: "mapping", document };
  if (family === "report")
    return otherJson("a CaseVerify report, which records a decision and holds no evidence");
  if (family)
    throw new InputError(
      `The format ${quote(format)} at /format is not one that this release reads. A newer version of CaseVerify may open it.`,
    );
  return otherJson(
    "JSON, but no evidence: neither a case bundle, which has a list of events at /events, nor A2A traffic, a card or Task Evidence",
  );
}
