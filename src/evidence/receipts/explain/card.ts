// Words a capability card's decision for the report.
import { inSentence, listOf } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import { codesOf, type FullCheck, findingsIn, reportedCheck } from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { CAPABILITY_CHECKS, type CapabilityCheck } from "../card-catalogue.ts";
import type { CardContext, VerifiedCard } from "../verify/card.ts";

export const titleOf = (id: string): string => CAPABILITY_CHECKS[id as CapabilityCheck].title;

export function cardResult(
  id: string,
  { input, card }: CardContext,
  { checks, anchored, decision }: VerifiedCard,
): Result {
  const findings = findingsIn(checks);
  return {
    id,
    inputs: [input],
    advisory: false,
    anchored,
    kind: "capability-card",
    subject: card.issuer,
    decision,
    summary: findings.find(isFailure)?.message ?? acceptance(anchored, checks),
    ...codesOf(findings),
    checks: checks.map(reportedCheck),
  };
}

function acceptance(trusted: boolean, checks: readonly FullCheck[]): string {
  if (!trusted) return "The card is signed with its own key, but nothing shows that the key is its issuer's.";
  const skipped = checks
    .filter(({ status }) => status === "NOT_CHECKED")
    .map(({ id }) => inSentence(titleOf(id)));
  return `The card is signed with a key that you trust for its issuer${skipped.length > 0 ? `. Not checked: ${listOf(skipped)}` : ", and meets your policy"}.`;
}
