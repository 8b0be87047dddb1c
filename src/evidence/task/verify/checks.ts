// Turns the verdicts on the properties and the faults under the rules into checks and findings.
import { groupBy } from "../../../base/collections.ts";
import { capitalize, listOf, truncate } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import { type FullCheck, failuresFirst } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import {
  describeTaskCode,
  PROPERTY_CHECKS,
  RULE_CHECKS,
  RULE_CODES,
  type RuleCheck,
  type RuleCode,
} from "../catalogue.ts";
import { edgeKey, type Fault } from "./outcome.ts";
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
    nodes: on.filter((element) => typeof element === "string"),
    edges: on.filter((element) => typeof element !== "string").map(edgeKey),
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
