// What a case learns from Task Evidence among its receipts.
import { inSentence, quote } from "../../../base/text.ts";
import type { AttachedVerdict } from "../../../report/attached.ts";
import type { ResultDetails } from "../../../views/details.ts";
import type { Property } from "../catalogue.ts";
import type { TaskDetails } from "../details.ts";

const NEEDED: readonly Property[] = ["contentBinding", "producerSignature", "identityAuthorityBinding"];

export function attachedVerdict(details: TaskDetails, expectedAuthority?: string): AttachedVerdict {
  const { signed, result } = details;
  const verdict = { ...standingOf(details), resultId: result.id };
  if (!signed) return verdict;
  const [id = "", contextId, state = "", authority = ""] = [
    "taskId",
    "contextId",
    "terminalState",
    "authority",
  ].map((name) => signed.text(name));
  const task = { id, contextId, state, completed: state === "TASK_STATE_COMPLETED" };
  // Without its Task, a bare bundle has no property that would say so.
  if ((expectedAuthority ?? authority) === authority) return { ...verdict, task };
  return {
    ...verdict,
    task,
    standing: "invalid",
    reason: `is from ${quote(authority)}, and not from the authority that you expect`,
  };
}

function standingOf({ result, causes }: ResultDetails): Pick<AttachedVerdict, "standing" | "reason"> {
  // A profile that we cannot read is our limit, and no fault of theirs.
  const fault = causes.find(({ direct }) => direct[0].code !== "unknown-profile");
  if (fault) return { standing: "invalid", reason: `does not verify: ${fault.clause}` };
  if (causes.length > 0)
    return { standing: "unverified", reason: "is of a version or profile that this release cannot verify" };
  const checks = NEEDED.flatMap((property) => result.checks.find(({ id }) => id === property) ?? []);
  if (checks.some(({ id, status }) => id === "producerSignature" && status === "NOT_PRESENT"))
    return { standing: "invalid", reason: "holds no signed record" };
  const open = checks.find(({ status }) => status !== "PASS");
  if (!open && result.checks.some(({ id, status }) => id === "taskBinding" && status === "INCONCLUSIVE"))
    return {
      standing: "unverified",
      reason: "is signed by a key that you trust, but proves only part of the Task that comes with it",
    };
  if (!open && checks.length === NEEDED.length)
    return { standing: "verified", reason: "is signed by a key that you trust for its authority" };
  return {
    standing: "unverified",
    reason: `is not tied to a trusted key: ${inSentence(open?.summary ?? "").replace(/\.$/, "")}`,
  };
}
