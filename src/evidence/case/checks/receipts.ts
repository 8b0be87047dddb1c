import { quote } from "../../../base/text.ts";
import type { AttachedVerdict } from "../../../result/attached.ts";
import type { Finding } from "../../../result/report.ts";
import type { Hashed } from "../bundle.ts";
import type { CaseEvent } from "../model.ts";
import { at, type Context, finding, nameOf, onEvent, stated } from "./context.ts";

export interface EventReceipt extends AttachedVerdict {
  entry: Hashed;
}

/** The receipt that an event commits to, as it stands for that event: a sound one for another task is invalid. */
export function receiptOf({ receiptsByHash, attached }: Context, event: CaseEvent): EventReceipt | undefined {
  const digest = event.node.get("receipt_sha256")?.string;
  const entry = digest === undefined ? undefined : receiptsByHash.get(digest)?.[0];
  if (!entry) return undefined;
  const verdict = attached.get(entry.hash);
  if (!verdict) {
    const reason = `is of the kind ${quote(stated(entry.node.get("kind")))}, which cannot be verified here`;
    return { entry, standing: "unverified", reason, taskId: undefined, resultId: undefined };
  }
  const receipt = { ...verdict, entry };
  const task = event.node.get("a2a_task_id");
  if (verdict.standing === "invalid" || verdict.taskId === undefined) return receipt;
  if (!task)
    return {
      ...receipt,
      standing: "unverified",
      reason: "cannot be tied to this event, which names no task",
    };
  if (task.string === verdict.taskId) return receipt;
  const reason = `is for the task ${quote(verdict.taskId)}, and the event's task is ${quote(stated(task))}`;
  return { ...receipt, standing: "invalid", reason };
}

export function receiptFindings(context: Context, event: CaseEvent): Finding[] {
  const { profile } = context;
  const receipt = receiptOf(context, event);
  if (receipt) {
    if (receipt.standing === "verified") return [];
    const code = receipt.standing === "invalid" ? "INVALID_RECEIPT" : "RECEIPT_NOT_VERIFIED";
    const message = `The receipt for the ${nameOf(profile, event)} ${receipt.reason}.`;
    return [finding(code, message, { ...onEvent(event), ...at(receipt.entry) })];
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
