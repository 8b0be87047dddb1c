// One JSON document → what it holds, told by its members.
import { isAgentCard } from "../../a2a/card.ts";
import { harEntries, readHar } from "../../a2a/har.ts";
import { isLogRecord, readLog } from "../../a2a/log.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { count, quote } from "../../base/text.ts";
import { type BundleContent, contentOfDocument, hashBundle } from "../../evidence/case/read/bundle.ts";
import { readDisclosure } from "../../evidence/case/read/disclosure.ts";
import { isCaseRecord } from "../../evidence/case/read/records.ts";
import { isCapabilityCard, readCapabilityCard } from "../../evidence/receipts/read/card.ts";
import { looksLikeReceipt } from "../../evidence/receipts/read/receipt.ts";
import { taskEvidenceIn } from "../../evidence/task/find.ts";
import type { JsonNode } from "../../json/node.ts";
import { readMapping } from "../../seal/mapping.ts";
import { holdsPrivateKey, isKeySet } from "../../trust/keys.ts";
import { readManifest } from "../../trust/manifest.ts";
import { readProfile } from "../../trust/profile/read.ts";
import { isSignedManifest, readSignedManifest } from "../../trust/signed-manifest.ts";
import { isTaskTrustSettings, trustFileOfTaskSettings } from "../../trust/task-settings.ts";
import { readTrustFile, trustFileOfKeySet } from "../../trust/trust-file.ts";
import type { Content } from "./content.ts";

export function* recognizeDocument(name: string, document: JsonNode): Job<Content> {
  const format = document.get("format")?.string ?? "";
  const family = /^caseverify-([a-z-]+)\//.exec(format)?.[1];
  if (family === "disclosure") return { kind: "disclosure", disclosure: readDisclosure(document, name) };
  if (isSignedManifest(document))
    return { kind: "signed-manifest", manifest: readSignedManifest(document, name) };
  if (family === "bundle" || document.member("events") || document.member("a2a_exchanges")) {
    if (!document.get("events") && !document.get("a2a_exchanges") && format.endsWith("/1")) {
      throw new InputError("The bundle has no list of events at /events.");
    }
    return yield* evidenceOf(contentOfDocument(document, name), name);
  }
  if (family === "manifest" || (!family && isManifest(document)))
    return { kind: "roots", roots: [readManifest(document, name)], rowErrors: [] };
  if ((family ?? "trust") === "trust" && holdsPrivateKey(document)) return { kind: "private-key" };
  if (family === "trust") return { kind: "trust-file", file: readTrustFile(document) };
  if (family === "profile" || (!family && document.member("node_types")))
    return { kind: "profile", profile: readProfile(document, name) };
  if (family === "mapping") return { kind: "mapping", mapping: readMapping(document) };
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
  if (looksLikeReceipt(document)) return { kind: "message-receipt", receipt: document };
  if (isCapabilityCard(document)) return { kind: "capability-card", card: readCapabilityCard(document) };
  const evidence = taskEvidenceIn(document, name);
  if (evidence) return { kind: "task-evidence", evidence, document };
  if (isTaskTrustSettings(document)) return { kind: "trust-file", file: trustFileOfTaskSettings(document) };
  if (document.get("receipts")?.items().some(isReceiptEntry))
    return yield* evidenceOf(contentOfDocument(document, name), name);
  return yield* recognizeA2a(document);
}

function* recognizeA2a(document: JsonNode): Job<Content> {
  const entries = harEntries(document);
  const listed = (document.get("result") ?? document).get("tasks")?.items() ?? [];
  const records = isLogRecord(document) ? [document] : listed;
  const capture = entries
    ? yield* readHar(entries)
    : records.some(isLogRecord)
      ? yield* readLog(records)
      : undefined;
  if (capture?.calls.length === 0) {
    const unread = capture.unreadable[0]
      ? `; ${capture.unreadable[0].path} could not be read because ${capture.unreadable[0].reason}`
      : "";
    return {
      kind: "other",
      description: `a capture with no A2A traffic among its ${count(capture.entries, "entry", "entries")}${unread}`,
      isJson: true,
    };
  }
  if (capture) return { kind: "capture", capture };
  if (isAgentCard(document)) return { kind: "card", card: document };
  if (isKeySet(document)) return { kind: "trust-file", file: trustFileOfKeySet(document) };
  return {
    kind: "other",
    description:
      "JSON, but no evidence: neither a case bundle, which has a list of events at /events, nor A2A traffic, a card or Task Evidence",
    isJson: true,
  };
}

export function isManifest(node: JsonNode): boolean {
  return node.member("case_merkle_root") !== undefined && !node.member("events") && !isCaseRecord(node);
}

export function* evidenceOf(content: BundleContent, name: string): Job<Content> {
  const onlyExchanges = content.document ? !content.document.get("events") : content.events.length === 0;
  return { kind: onlyExchanges ? "exchanges" : "bundle", bundle: yield* hashBundle(content, name) };
}

/** An entry of a bundle's `receipts`, which may come in a second file. */
function isReceiptEntry(entry: JsonNode): boolean {
  return entry.member("kind") !== undefined && entry.member("content") !== undefined;
}
