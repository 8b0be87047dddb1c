// What was verified, as checks, findings and a result.
import { groupBy } from "../../../base/collections.ts";
import { capitalize, count, listOf, quote, truncate } from "../../../base/text.ts";
import { clauseOf } from "../../../report/catalogue.ts";
import { codesOf, type FullCheck, failuresFirst, isFailure, reportedCheck } from "../../../report/check.ts";
import type { Finding, Result } from "../../../report/report.ts";
import {
  describeTaskCode,
  PROPERTY_CHECKS,
  RULE_CHECKS,
  RULE_CODES,
  type RuleCheck,
  type RuleCode,
} from "../catalogue.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import type { Fault } from "./outcome.ts";
import { PROPERTIES, type Verified } from "./verify.ts";

const RULES_BY_CHECK = groupBy(Object.keys(RULE_CODES) as RuleCode[], (code) => RULE_CODES[code].check);

function findingOf(
  code: string,
  { message, on, located, recorded, recomputed }: Fault,
  { evidence }: Verified,
): Finding {
  return {
    code,
    severity: describeTaskCode(code).severity,
    message: located?.inner
      ? `${message} Inside the encoded or captured value, see ${truncate(located.inner, 200)}.`
      : message,
    nodes: on.filter((key) => !key.includes(">")),
    edges: on.filter((key) => key.includes(">")),
    input: evidence.input,
    path: located?.path ?? evidence.path,
    ...(recorded !== undefined && { recorded }),
    ...(recomputed !== undefined && { recomputed }),
  };
}

export function checksOf(verified: Verified): FullCheck[] {
  return [
    ...PROPERTIES.map((id): FullCheck => {
      const { status, reason, faults } = verified.properties[id];
      const findings = faults.map((fault) => findingOf(id, fault, verified));
      return { id, layer: PROPERTY_CHECKS[id].layer, status, summary: reason, findings };
    }),
    ...(Object.keys(RULE_CHECKS) as RuleCheck[]).map((id) => ruleCheck(id, verified)),
  ];
}

function ruleCheck(id: RuleCheck, verified: Verified): FullCheck {
  const rules = (RULES_BY_CHECK.get(id) ?? []).map((code) => ({
    code,
    outcome: verified.outcomes[code] ?? "there is no bundle to examine",
  }));
  const findings = failuresFirst(
    rules.flatMap(({ code, outcome }) =>
      Array.isArray(outcome) ? outcome.map((fault) => findingOf(code, fault, verified)) : [],
    ),
  );
  const skipped = rules.filter(({ outcome }) => typeof outcome === "string");
  const reasons = [...groupBy(skipped, ({ outcome }) => outcome as string)];
  const check = { id, layer: RULE_CHECKS[id].layer, findings };
  if (skipped.length === rules.length)
    return {
      ...check,
      status: "NOT_CHECKED",
      summary: `${capitalize(listOf(reasons.map(([reason]) => reason)))}.`,
    };
  const doubt = verified.doubts[id];
  const found = findings[0] ? describeTaskCode(findings[0].code).meaning : (doubt ?? "No fault was found.");
  const unchecked = reasons.map(
    ([reason, same]) => ` Not checked, because ${reason}: ${same.map(({ code }) => code).join(", ")}.`,
  );
  return {
    ...check,
    status: findings.some(isFailure) ? "FAIL" : doubt ? "INCONCLUSIVE" : "PASS",
    summary: found + unchecked.join(""),
  };
}

export function subjectOf({ evidence, record }: Verified): string {
  const payload = record?.sealed ?? evidence.bundles[0]?.get("taskEvidencePayload");
  return (
    evidence.taskId ??
    payload?.text("taskId") ??
    (evidence.captured?.reply ? "a reply without a Task" : evidence.input)
  );
}

export function resultOf(verified: Verified, checks: readonly FullCheck[]): Result {
  const { id, parent, advisory, evidence, properties } = verified;
  const codes = codesOf(checks.slice(PROPERTIES.length).flatMap(({ findings }) => findings));
  return {
    id,
    inputs: [evidence.input],
    ...(parent !== undefined && { parent }),
    advisory,
    anchored:
      properties.identityAuthorityBinding.status === "PASS" && properties.taskBinding.status === "PASS",
    kind: "task-evidence",
    subject: subjectOf(verified),
    decision: null,
    summary: summaryOf(verified, codes),
    ...codes,
    checks: checks.map(reportedCheck),
  };
}

/** It counts and names. The extension forbids adding the properties up to a verdict. */
function summaryOf(
  verified: Verified,
  { reason_codes, notices }: Pick<Result, "reason_codes" | "notices">,
): string {
  const { properties, record, evidence } = verified;
  const having = (status: string): string[] =>
    PROPERTIES.filter((property) => properties[property].status === status);
  const [passed, failing] = [having("PASS"), having("FAIL")];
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
