import type { AgentCard } from "../../../../a2a/card.ts";
import { maskText } from "../../../../a2a/secrets.ts";
import { count, quote } from "../../../../base/text.ts";
import { pointerTo } from "../../../../json/pointer.ts";
import type { FullCheck } from "../../../../report/check.ts";
import type { CheckStatus, Finding } from "../../../../report/report.ts";
import { CARD_CODES, type CardCode } from "../../catalogue.ts";
import { spellPath } from "./payload-forms.ts";
import { type CardOutcome, type CardVerdict, isSensitive } from "./signatures.ts";

export const CARD_KEY = "card";

export function signatureKey(index: number): string {
  return `signature:${index}`;
}

const IN_MEMORY = "The card's security schemes are in the JS SDK's in-memory form.";

const SIGNATURE_STATUS: Record<CardVerdict, CheckStatus> = {
  valid: "PASS",
  "valid-partial": "PASS",
  invalid: "FAIL",
  "no-key": "NOT_CHECKED",
  unsupported: "NOT_CHECKED",
  unsigned: "NOT_PRESENT",
};

export function cardChecks(
  card: AgentCard,
  input: string,
  { verdict, signatures, best }: CardOutcome,
): FullCheck[] {
  const finding = (code: CardCode, message: string, path: string, node: string = CARD_KEY): Finding => ({
    code,
    severity: CARD_CODES[code].severity,
    message,
    nodes: [node],
    edges: [],
    input,
    path,
  });
  const status = SIGNATURE_STATUS[verdict];
  const verified = status === "PASS";
  const ofSignatures = signatures.flatMap((signature, index) => {
    if (signature.key) return [];
    const code = verified ? "other-signature" : (signature.verdict as CardCode);
    const jku = signature.jku
      ? ` It points to ${quote(maskText(signature.jku))} for its key, which was not contacted.`
      : "";
    const message = `Signature ${index + 1} ${signature.detail}.${jku}`;
    return finding(code, message, `/signatures/${index}`, signatureKey(index));
  });
  const uncovered = (best?.uncovered ?? []).map((path) =>
    finding(
      "valid-partial",
      `The signature does not cover ${quote(spellPath(path))}${isSensitive(path) ? ", which decides where calls or credentials go" : ""}.`,
      pointerTo(path),
    ),
  );
  return [
    {
      id: "signature",
      layer: "signature",
      status,
      summary: best
        ? `Of ${count(signatures.length, "signature")}, the best ${best.detail}`
        : "The card has no signatures",
      findings:
        verdict === "unsigned" ? [finding("unsigned", "The card has no signatures.", "")] : ofSignatures,
    },
    {
      id: "coverage",
      layer: "coverage",
      status: !verified ? "NOT_CHECKED" : uncovered.length > 0 ? "INCONCLUSIVE" : "PASS",
      summary: !verified
        ? "Nothing is covered without a good signature"
        : `${count(uncovered.length, "field")} left uncovered`,
      findings: card.inMemoryForm
        ? [...uncovered, finding("in-memory-form", IN_MEMORY, "/securitySchemes")]
        : uncovered,
    },
  ];
}
