// Whether an event has the receipt that it needs. The receipt itself is verified by its own kind of evidence.
import { memoize } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import type { AttachedVerdict } from "../../report/attached.ts";
import type { Finding } from "../../report/report.ts";
import { at, type Context, finding, nameOf, onEvent, stated } from "../context.ts";
import type { Hashed } from "../format/bundle.ts";
import type { CaseEvent } from "../format/model.ts";

export interface EventReceipt extends AttachedVerdict {
  entry: Hashed;
}

/** The receipt whose digest the event records. Even a well-signed receipt is invalid here if it is for another task. */
export function receiptOf({ receiptsByHash, attached }: Context, event: CaseEvent): EventReceipt | undefined {
  const digest = event.node.get("receipt_sha256")?.string;
  const entry = digest === undefined ? undefined : receiptsByHash.get(digest)?.[0];
  if (!entry) return undefined;
  const verdict = attached.get(entry.hash);
  if (!verdict) return unverifiable(entry);
  const receipt = { ...verdict, entry };
  if (verdict.standing === "invalid" || !verdict.task) return receipt;
  const identifiers = [
    ["task", verdict.task.id, event.node.get("a2a_task_id")],
    ["context", verdict.task.contextId, event.node.get("a2a_context_id")],
  ] as const;
  for (const [noun, signed, own] of identifiers) {
    if (signed === undefined || !own || own.string === signed) continue;
    return {
      ...receipt,
      standing: "invalid",
      reason: `is for the ${noun} ${quote(signed)}, and the event's ${noun} is ${quote(stated(own))}`,
    };
  }
  return event.node.get("a2a_task_id")
    ? receipt
    : { ...receipt, standing: "unverified", reason: "cannot be tied to this event, which names no task" };
}

/** Memoized, because any number of events can commit to one large receipt. */
const unverifiable: (entry: Hashed) => EventReceipt = memoize((entry) => ({
  entry,
  standing: "unverified",
  reason: `is of the kind ${quote(stated(entry.node.get("kind")))}, which cannot be verified here`,
}));

export function receiptFindings(context: Context, event: CaseEvent): Finding[] {
  const { profile } = context;
  const receipt = receiptOf(context, event);
  if (receipt) {
    const { standing, reason, entry } = receipt;
    if (standing === "verified") return [];
    const code = standing === "invalid" ? "INVALID_RECEIPT" : "RECEIPT_NOT_VERIFIED";
    return [
      finding(code, `The receipt for the ${nameOf(profile, event)} ${reason}.`, {
        ...onEvent(event),
        ...at(entry),
      }),
    ];
  }
  if (!profile.types.get(event.type)?.receipt) return [];
  const digest = event.node.get("receipt_sha256");
  const fault = digest
    ? "commits to a receipt that is not in the bundle unchanged"
    : "has no receipt, and the profile requires one";
  return [
    finding("MISSING_RECEIPT", `The ${nameOf(profile, event)} ${fault}.`, {
      ...onEvent(event, "receipt_sha256"),
      ...(digest && { recorded: stated(digest), recomputed: "(no such receipt)" }),
    }),
  ];
}
