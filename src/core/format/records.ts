// A bundle that came as bare records, one a line or in a list, as logs are written.
import { InputError } from "../../base/input-error.ts";
import type { JsonNode } from "../../json/node.ts";
import type { BundleContent, Located } from "./bundle.ts";

type List = "events" | "exchanges" | "receipts" | "callLines";

function listFor(record: JsonNode): List | undefined {
  const has = (name: string): boolean => record.member(name) !== undefined;
  if (has("events") || has("a2a_exchanges")) return undefined;
  if (record.get("format")?.string?.startsWith("caseverify-log/")) return "callLines";
  if (has("event_hash") || has("event_id") || has("event_type")) return "events";
  if (has("derived_evidence_event_id")) return "exchanges";
  return has("kind") && has("content") ? "receipts" : undefined;
}

/** Receipts do not count, because many unrelated files have records with `kind` and `content`. */
export function isCaseRecord(record: JsonNode): boolean {
  const list = listFor(record);
  return (
    list === "exchanges" ||
    list === "callLines" ||
    (list === "events" && (record.member("case_id") ?? record.member("event_hash")) !== undefined)
  );
}

/** Paths count the records from 0, as if they were in one JSON list. */
export function contentOfRecords(records: readonly JsonNode[], input: string): BundleContent {
  const content: BundleContent & Record<List, Located[]> = {
    document: undefined,
    events: [],
    exchanges: [],
    receipts: [],
    callLines: [],
  };
  for (const [index, node] of records.entries()) {
    const list = listFor(node);
    if (!list) throw new InputError(`The record at ${node.place} is not an event, an exchange or a receipt.`);
    content[list].push({ node, input, path: `/${index}` });
  }
  return content;
}
