// The careful verifier: every check always runs, and every finding is reported.

import { count, listOf, quote } from "../../../base/text.ts";
import type { CodeEntry } from "../../../report/catalogue.ts";
import {
  checkOf,
  codesOf,
  type FullCheck,
  isFailure,
  type Outcome,
  reportedCheck,
} from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { type Cause, causesByCode } from "../../../views/details.ts";
import {
  THREAD_CHECKS,
  THREAD_CODES,
  type ThreadCheck,
  type ThreadCode,
  type ThreadDecision,
} from "../catalogue.ts";
import { type Context, finding } from "./context.ts";
import { checkCompleteness, checkLifecycle } from "./course.ts";
import { checkAudit, checkAuditTags, checkJournal } from "./logs.ts";
import { checkBodies, checkForm, checkSignatures, checkSigner } from "./receipts.ts";
import { checkAnchors, checkHead, checkSpine, checkSpineTags } from "./spine.ts";

export interface VerifiedThread {
  result: Result & { decision: ThreadDecision };
  context: Context;
  checks: FullCheck[];
  causes: Cause[];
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

export function describeThreadCode(code: string): CodeEntry {
  return THREAD_CODES[code as ThreadCode];
}

export function verifyThread(id: string, context: Context): VerifiedThread {
  const { taskId, slug, store, tags, pins } = context;
  const checks = runChecks(context);
  const findings = checks.flatMap((check) => check.findings);
  const causes = causesByCode(findings, describeThreadCode);
  const signerChecked = checks.some((check) => check.id === "signer" && check.status !== "NOT_CHECKED");
  const anchored =
    !context.isKeyInDoubt &&
    (tags !== undefined || (context.signed.length > 0 ? signerChecked : pins.length > 0));
  const decision = causes.length > 0 ? "REJECTED" : anchored ? "VERIFIED" : "UNANCHORED";
  return {
    context,
    checks,
    causes,
    result: {
      id,
      inputs: [store.name],
      advisory: false,
      anchored,
      kind: "receipts",
      subject: taskId ?? `${slug} (task id unknown)`,
      decision,
      summary: causes.length > 0 ? rejection(context, causes) : acceptance(context, signerChecked),
      ...codesOf(findings),
      checks: checks.map(reportedCheck),
    },
  };
}

function runChecks(context: Context): FullCheck[] {
  const ids = Object.keys(CHECKERS) as ThreadCheck[];
  const outcomes = ids.map((id) => CHECKERS[id](context));
  // An empty thread that has a worse fault is reported for that fault.
  if (context.signed.length === 0 && !outcomes.some(({ findings }) => findings.some(isFailure))) {
    const message = `No receipt in the folder is for the task ${quote(context.taskId ?? context.slug)}.`;
    outcomes[0]?.findings.push(
      finding("no_receipts", message, { nodes: ["receipt"], input: context.store.name }),
    );
  }
  return ids.map((id, index) => checkOf(id, THREAD_CHECKS[id].layer, outcomes[index] as Outcome));
}

function rejection({ tags, store }: Context, causes: readonly Cause[]): string {
  if (causes[0]?.direct[0].code === "no_receipts") {
    const [folder] = store.folders.values();
    const [example] = folder?.byTask.keys() ?? [];
    return `No receipt was found for this task.${example === undefined ? "" : ` The folder has others, such as ${quote(example)}: check the id.`}`;
  }
  const clauses = causes.slice(0, 2).map(({ clause }) => clause);
  if (causes.length > 2)
    clauses.push(`there ${causes.length > 3 ? "are" : "is"} ${count(causes.length - 2, "more fault")}`);
  const doubt =
    tags?.allWrong && tags.rows.size > 0
      ? " Not one tag fits your HMAC key: either it is another installation's key, or the whole folder was made without it."
      : "";
  return `The thread does not hold up: ${clauses.join("; ")}.${doubt}`;
}

function acceptance({ signed, tags, isKeyInDoubt }: Context, signerChecked: boolean): string {
  const course = `${count(signed.length, "receipt")}, ending in ${quote(signed.at(-1)?.receipt.state ?? "")},`;
  if (isKeyInDoubt)
    return `This thread of ${course} agrees with its records, but no HMAC key that you gave fits its folder.`;
  const grounds = [
    ...(signerChecked ? ["signed with the key that you pinned"] : []),
    ...(tags ? ["recorded by a holder of your HMAC key"] : []),
  ];
  return grounds.length > 0
    ? `This thread of ${course} was ${listOf(grounds)}, and its records agree.`
    : `This thread of ${course} agrees with its records, but nothing shows who wrote them.`;
}
