// Decides whether Task Evidence among a case's receipts counts as verified, unverified or invalid.
import { inSentence, quote } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import type { AttachedVerdict } from "../../../core/trust.ts";
import { clauseOf } from "../../../report/catalogue.ts";
import { findingsIn } from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { describeTaskCode, type Property } from "../catalogue.ts";
import type { LocatedJson } from "../read/located-json.ts";

/** The properties that must pass for a receipt to count as verified. */
const NEEDED: readonly Property[] = ["contentBinding", "producerSignature", "identityAuthorityBinding"];

/** `signed` is the record's payload, if the producer's signature holds over it. */
export function attachedVerdict(
  { result, signed }: { result: Pick<Result, "id" | "checks">; signed: LocatedJson | undefined },
  expectedAuthority?: string,
): AttachedVerdict {
  const verdict = { ...standingOf(result), resultId: result.id };
  if (!signed) return verdict;
  const stated = (name: string): string => signed.text(name) ?? "";
  const [id, state, authority] = [stated("taskId"), stated("terminalState"), stated("authority")];
  const completed = state === "TASK_STATE_COMPLETED";
  const task = { id, contextId: signed.text("contextId"), state, completed };
  // `taskBinding` compares the authority too, but only when the Task comes with the record.
  if ((expectedAuthority ?? authority) === authority) return { ...verdict, task };
  const reason = `is from ${quote(authority)}, and not from the authority that you expect`;
  return { ...verdict, task, standing: "invalid", reason };
}

function standingOf(result: Pick<Result, "checks">): Pick<AttachedVerdict, "standing" | "reason"> {
  const failures = findingsIn(result.checks).filter(isFailure);
  // An unknown profile is a limit of this tool, so it leaves the receipt unverified and not invalid.
  const fault = failures.find(({ code }) => code !== "unknown-profile");
  if (fault)
    return { standing: "invalid", reason: `does not verify: ${clauseOf(describeTaskCode(fault.code))}` };
  if (failures.length > 0)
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
