// Remarks are the differences and gaps found by comparing an event with its exchange. They are
// collected while reading, so that the checks need to reopen only the few exchanges that have any.

import { canonicalText } from "../../json/canonical.ts";
import { spelledAlike } from "../../json/compare.ts";
import type { JsonNode } from "../../json/node.ts";
import { type Unfinished, whyUnfinished } from "./answer.ts";
import { ENVELOPE_FIELDS } from "./commitments.ts";
import type { ExchangeContent } from "./exchange.ts";

/** An A2A identifier that appears both in an event's `field` and in its exchange. */
export interface RuntimeId {
  field: string;
  inExchange: keyof ExchangeContent;
  noun: string;
}

export const RUNTIME_IDS: readonly RuntimeId[] = [
  { field: "a2a_message_id", inExchange: "messageId", noun: "message" },
  { field: "a2a_task_id", inExchange: "taskId", noun: "task" },
  { field: "a2a_artifact_id", inExchange: "artifactId", noun: "artifact" },
  { field: "a2a_context_id", inExchange: "contextId", noun: "context" },
];

const PARTS: readonly [keyof ExchangeContent, string][] = [
  ["card", "its Agent Card"],
  ["request", "its request"],
  ["message", "its Message"],
  ["task", "its Task"],
  ["artifact", "an Artifact"],
];

const COMMITTED: ReadonlySet<string> = new Set(ENVELOPE_FIELDS);

export interface Remarks {
  /** The identifiers that the event states, and that its exchange does not hold. */
  otherIds: readonly RuntimeId[];
  /** In words, the parts and identifiers that are absent. */
  lacking: readonly string[];
  /** The exchange's fields that its hash does not cover. */
  uncommittedFields: readonly string[];
  /** Set unless the exchange shows that its task completed. */
  unfinished: Unfinished | undefined;
}

export const NO_REMARKS: Remarks = {
  otherIds: [],
  lacking: [],
  uncommittedFields: [],
  unfinished: undefined,
};

export function remarksOn(event: JsonNode, exchange: JsonNode, content: ExchangeContent): Remarks {
  const otherIds: RuntimeId[] = [];
  const lacking: string[] = [];
  for (const [part, words] of PARTS) if (!content[part]) lacking.push(words);
  for (const id of RUNTIME_IDS) {
    const claimed = event.get(id.field);
    if (!claimed) lacking.push(`the event's ${id.field}`);
    else if (!isSameId(claimed, content[id.inExchange]?.node)) otherIds.push(id);
  }
  const uncommittedFields = exchange.names().filter((name) => !COMMITTED.has(name));
  const unfinished = whyUnfinished(exchange);
  const isPlain = otherIds.length + lacking.length + uncommittedFields.length === 0 && !unfinished;
  return isPlain ? NO_REMARKS : { otherIds, lacking, uncommittedFields, unfinished };
}

function isSameId(claimed: JsonNode, found: JsonNode | undefined): boolean {
  return (
    found !== undefined && (spelledAlike(claimed, found) || canonicalText(found) === canonicalText(claimed))
  );
}
