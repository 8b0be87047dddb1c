// Words a thread's decision for the report.
import { memoize, unique } from "../../../base/collections.ts";
import { count, listOf, quote } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import { clauseOf } from "../../../report/catalogue.ts";
import { codesOf, findingsIn, reportedCheck } from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { THREAD_CODES, type ThreadCode } from "../catalogue.ts";
import type { Context } from "../verify/context.ts";
import { isSignerUnknown } from "../verify/receipts.ts";
import type { VerifiedThread } from "../verify/verify.ts";

export const threadResult: (thread: VerifiedThread) => Result = memoize(
  ({ id, context, checks, signerChecked, anchored, decision }) => {
    const findings = findingsIn(checks);
    const failed = unique(findings.filter(isFailure).map(({ code }) => code as ThreadCode));
    return {
      id,
      inputs: [context.store.name],
      advisory: false,
      anchored,
      kind: "receipts",
      subject: context.taskId ?? `${context.slug} (task id unknown)`,
      decision,
      summary: decision === "REJECTED" ? rejection(context, failed) : acceptance(context, signerChecked),
      ...codesOf(findings),
      checks: checks.map(reportedCheck),
    };
  },
);

function rejection({ tags, store }: Context, codes: readonly ThreadCode[]): string {
  if (codes[0] === "no_receipts") {
    const [folder] = store.folders.values();
    const [example] = folder?.byTask.keys() ?? [];
    return `No receipt was found for this task.${example === undefined ? "" : ` The folder has others, such as ${quote(example)}: check the id.`}`;
  }
  const clauses = codes.slice(0, 2).map((code) => clauseOf(THREAD_CODES[code]));
  if (codes.length > 2)
    clauses.push(`there ${codes.length > 3 ? "are" : "is"} ${count(codes.length - 2, "more fault")}`);
  const doubt =
    tags?.allWrong && tags.rows.size > 0
      ? " Not one tag fits your HMAC key: either it is another installation's key, or the whole folder was made without it."
      : "";
  return `The thread does not hold up: ${clauses.join("; ")}.${doubt}`;
}

function acceptance(context: Context, signerChecked: boolean): string {
  const { signed, tags, isKeyInDoubt } = context;
  const extent = `${count(signed.length, "receipt")}, ending in ${quote(signed.at(-1)?.receipt.state ?? "")},`;
  if (isKeyInDoubt)
    return `This thread of ${extent} agrees with its records, but no HMAC key that you gave fits its folder.`;
  if (isSignerUnknown(context))
    return `This thread of ${extent} agrees with its records, but no key that you pinned signed it. It is another signer's, or a forgery.`;
  const grounds = [
    ...(signerChecked ? ["signed with the key that you pinned"] : []),
    ...(tags ? ["recorded by a holder of your HMAC key"] : []),
  ];
  return grounds.length > 0
    ? `This thread of ${extent} was ${listOf(grounds)}, and its records agree.`
    : `This thread of ${extent} agrees with its records, but nothing shows who wrote them.`;
}
