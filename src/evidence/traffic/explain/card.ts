// Words the decision on an Agent Card for the report.
import { listOf, quote } from "../../../base/text.ts";
import { codesOf, type FullCheck, findingsIn, reportedCheck } from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { spellPath } from "../verify/cards/payload-forms.ts";
import type { CardOutcome, CardVerdict } from "../verify/cards/signatures.ts";

const CARD_SUMMARIES: Record<Exclude<CardVerdict, "valid-partial">, string> = {
  valid: "The card is signed by a key that you supplied, and the signature covers all of it.",
  invalid: "The card's signature does not verify with the key that you supplied.",
  "no-key": "The card is signed, but by no key that you supplied, so nothing shows who issued it.",
  unsupported: "The card's signature is of a kind that cannot show who issued it.",
  unsigned: "The card is not signed, so nothing shows who issued it.",
};

export function cardResult(
  { id, inputs, subject }: Pick<Result, "id" | "inputs" | "subject">,
  { verdict, signatures, best }: CardOutcome,
  checks: readonly FullCheck[],
): Result {
  const uncovered = (best?.uncovered ?? []).map((path) => quote(spellPath(path)));
  return {
    id,
    inputs,
    advisory: false,
    anchored: verdict === "valid",
    kind: "agent-card",
    subject,
    decision: verdict,
    summary:
      verdict === "valid-partial"
        ? `The card is signed by a key that you supplied, but the signature does not cover ${listOf(uncovered, 5)}.`
        : CARD_SUMMARIES[verdict],
    ...codesOf(findingsIn(checks)),
    checks: checks.map(reportedCheck),
    signatures: signatures.map(({ verdict, kid, alg, forms, uncovered }) => ({
      verdict,
      kid,
      alg,
      forms,
      not_covered: uncovered.map(spellPath),
    })),
  };
}
