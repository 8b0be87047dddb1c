// Words what was verified about one Task for the report.
import { capitalize, count, quote } from "../../../base/text.ts";
import { clauseOf } from "../../../report/catalogue.ts";
import { codesOf, type FullCheck, findingsIn, reportedCheck } from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { describeTaskCode } from "../catalogue.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import { PROPERTIES, passes, propertiesWith, type Verified } from "../verify/verify.ts";

export function subjectOf({ evidence, record }: Verified): string {
  const payload = record?.sealed ?? evidence.bundles[0]?.get("taskEvidencePayload");
  return (
    evidence.taskId ??
    payload?.text("taskId") ??
    (evidence.captured?.reply ? "a reply without a Task" : evidence.input)
  );
}

export function resultOf(verified: Verified, checks: readonly FullCheck[]): Result {
  const { id, parent, advisory, evidence } = verified;
  // The properties come first among the checks. A failed one has a status, and no reason code.
  const codes = codesOf(findingsIn(checks.slice(PROPERTIES.length)));
  return {
    id,
    inputs: [evidence.input],
    ...(parent !== undefined && { parent }),
    advisory,
    // A key that the reviewer trusts signed the record, and the record matches the Task.
    anchored: passes(verified, "identityAuthorityBinding", "taskBinding"),
    kind: "task-evidence",
    subject: subjectOf(verified),
    decision: null,
    summary: summaryOf(verified, codes),
    ...codes,
    checks: checks.map(reportedCheck),
  };
}

/** The extension forbids an overall verdict, so the summary only names faults and counts properties. */
function summaryOf(
  verified: Verified,
  { reason_codes, notices }: Pick<Result, "reason_codes" | "notices">,
): string {
  const { record, evidence } = verified;
  const [passed, failing] = [propertiesWith(verified, "PASS"), propertiesWith(verified, "FAIL")];
  const codes = [...failing, ...reason_codes, ...notices.filter((code) => code !== "artifact-by-name")];
  const clauses = codes.slice(0, 2).map((code) => clauseOf(describeTaskCode(code)));
  const more = codes.length > 2 ? `, with ${count(codes.length - 2, "further finding")}` : "";
  const lead =
    codes.length > 0
      ? `${capitalize(clauses.join(", and "))}${more}.`
      : record
        ? standingOf(verified, record.authority)
        : "";
  const tally =
    evidence.bundles.length === 0
      ? "There is no evidence bundle to verify."
      : `Of the ten properties, ${passed.length} passed, ${failing.length} failed and ${PROPERTIES.length - passed.length - failing.length} are open or not present.`;
  return `${lead} ${tally}`.trim();
}

function standingOf({ properties }: Verified, authority: LocatedJson | undefined): string {
  const { producerSignature, identityAuthorityBinding, taskBinding } = properties;
  if (producerSignature.status !== "PASS") return "The record is not signed.";
  const signer =
    identityAuthorityBinding.status === "PASS"
      ? `A key that you trust for ${quote(shown(authority))}`
      : "A key that nothing ties to the producer";
  if (taskBinding.status === "PASS") return `${signer} signed a record that matches this Task.`;
  return `${signer} signed this record, ${taskBinding.status === "INCONCLUSIVE" ? "which proves only part of the Task" : "which was not compared with a Task"}.`;
}
