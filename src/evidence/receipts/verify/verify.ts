// Decides on one thread of receipts. Every check runs, and every finding is reported.

import { quote } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import { checkOf, type FullCheck, findingsIn, type Outcome } from "../../../report/check.ts";
import { THREAD_CHECKS, type ThreadCheck, type ThreadDecision } from "../catalogue.ts";
import { type Context, finding } from "./context.ts";
import { checkCompleteness, checkLifecycle } from "./course.ts";
import { checkAudit, checkAuditTags, checkJournal } from "./logs.ts";
import { checkBodies, checkForm, checkSignatures, checkSigner, isSignerUnknown } from "./receipts.ts";
import { checkAnchors, checkHead, checkSpine, checkSpineTags } from "./spine.ts";

export interface VerifiedThread {
  id: string;
  context: Context;
  checks: FullCheck[];
  /** The receipts' keys were compared with the signer's keys that the reviewer trusts. */
  signerChecked: boolean;
  /** The thread was checked against the reviewer's own trust: a signer's key or an HMAC key. */
  anchored: boolean;
  decision: ThreadDecision;
}

const CHECKERS: Record<ThreadCheck, (context: Context) => Outcome> = {
  form: checkForm,
  signatures: checkSignatures,
  signer: checkSigner,
  bodies: checkBodies,
  completeness: checkCompleteness,
  lifecycle: checkLifecycle,
  spine: checkSpine,
  anchors: checkAnchors,
  head: checkHead,
  "spine-tags": checkSpineTags,
  journal: checkJournal,
  audit: checkAudit,
  "audit-tags": checkAuditTags,
};

export function verifyThread(id: string, context: Context): VerifiedThread {
  const { signed, tags, pins, isKeyInDoubt } = context;
  const checks = runChecks(context);
  const signerChecked = checks.some((check) => check.id === "signer" && check.status !== "NOT_CHECKED");
  // A thread without receipts has no signer to check. It always fails, and is anchored if any signer is trusted.
  const anchoredBySigner = signed.length > 0 ? signerChecked : pins.length > 0;
  // No tag covers a receipt's key, so the HMAC key does not make up for a signer other than the pinned ones.
  const anchored = !isKeyInDoubt && !isSignerUnknown(context) && (tags !== undefined || anchoredBySigner);
  const decision = findingsIn(checks).some(isFailure) ? "REJECTED" : anchored ? "VERIFIED" : "UNANCHORED";
  return { id, context, checks, signerChecked, anchored, decision };
}

function runChecks(context: Context): FullCheck[] {
  const outcomes = (Object.keys(CHECKERS) as ThreadCheck[]).map((id) => ({ id, ...CHECKERS[id](context) }));
  // A thread without receipts must fail. `no_receipts` is added only if no other failure explains their absence.
  if (context.signed.length === 0 && !findingsIn(outcomes).some(isFailure)) {
    const message = `No receipt in the folder is for the task ${quote(context.taskId ?? context.slug)}.`;
    outcomes[0]?.findings.push(
      finding("no_receipts", message, { nodes: ["receipt"], input: context.store.name }),
    );
  }
  return outcomes.map(({ id, ...outcome }) => checkOf(id, THREAD_CHECKS[id].layer, outcome));
}
