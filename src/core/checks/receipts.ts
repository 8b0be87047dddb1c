// Whether an event has the receipt that it needs. The receipt itself is verified by its own kind of evidence.

import { memoize } from "../../base/collections.ts";
import type { Context } from "../context.ts";
import type { ReceiptFacts } from "../facts.ts";
import { at, differing, finding, onEvent, stated } from "../findings.ts";
import type { Hashed } from "../format/bundle.ts";
import type { CaseEvent } from "../format/model.ts";
import type { AttachedVerdict } from "../trust.ts";
import type { Finding } from "../verdict.ts";

export interface EventReceipt extends Omit<AttachedVerdict, "reason"> {
  /** Why it has that standing. */
  facts: ReceiptFacts;
  entry: Hashed;
}

/** The receipt whose digest the event records. Even a well-signed receipt is invalid here if it is for another task. */
export function receiptOf({ receiptsByHash, trust }: Context, event: CaseEvent): EventReceipt | undefined {
  const digest = event.node.get("receipt_sha256")?.string;
  const entry = digest === undefined ? undefined : receiptsByHash.get(digest)?.[0];
  if (!entry) return undefined;
  const verdict = trust.attached?.get(entry.hash);
  if (!verdict) return unverifiable(entry);
  const receipt: EventReceipt = {
    ...verdict,
    entry,
    facts: { kind: "receipt judged", reason: verdict.reason },
  };
  if (verdict.standing === "invalid" || !verdict.task) return receipt;
  const identifiers = [
    ["task", verdict.task.id, event.node.get("a2a_task_id")],
    ["context", verdict.task.contextId, event.node.get("a2a_context_id")],
  ] as const;
  for (const [of, signed, own] of identifiers) {
    if (signed === undefined || !own || own.string === signed) continue;
    return {
      ...receipt,
      standing: "invalid",
      facts: { kind: "receipt for another", of, signed, own: stated(own) },
    };
  }
  return event.node.get("a2a_task_id")
    ? receipt
    : { ...receipt, standing: "unverified", facts: { kind: "receipt untied" } };
}

/** Memoized, because any number of events can commit to one large receipt. */
const unverifiable: (entry: Hashed) => EventReceipt = memoize((entry) => ({
  entry,
  standing: "unverified",
  facts: { kind: "receipt of unknown kind", name: stated(entry.node.get("kind")) },
}));

export function receiptFindings(context: Context, event: CaseEvent): Finding[] {
  const { profile } = context;
  const receipt = receiptOf(context, event);
  if (receipt) {
    const { standing, facts, entry } = receipt;
    if (standing === "verified") return [];
    const code = standing === "invalid" ? "INVALID_RECEIPT" : "RECEIPT_NOT_VERIFIED";
    return [finding(code, facts, { nodes: [event.key], ...at(entry) })];
  }
  if (!profile.types.get(event.type)?.receipt) return [];
  const digest = event.node.get("receipt_sha256");
  const place = onEvent(event, "receipt_sha256");
  const details = digest ? differing(place, stated(digest), "(no such receipt)") : place;
  return [finding("MISSING_RECEIPT", { kind: "receipt missing" }, details)];
}
