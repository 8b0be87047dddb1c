// A loose Agent Card as a result of its own.
import { readCard } from "../../../a2a/card.ts";
import { maskText } from "../../../a2a/secrets.ts";
import { count, listOf, quote } from "../../../base/text.ts";
import type { Graph, GraphElement } from "../../../graph/graph.ts";
import { jcs } from "../../../json/jcs.ts";
import type { JsonNode } from "../../../json/node.ts";
import { pointerTo, startsWith } from "../../../json/pointer.ts";
import type { CodeEntry } from "../../../report/catalogue.ts";
import { codesOf, type FullCheck, reportedCheck } from "../../../report/check.ts";
import type { Finding, Result } from "../../../report/report.ts";
import { causesByCode, type ResultDetails } from "../../../views/details.ts";
import { fieldsOf } from "../../../views/fields.ts";
import type { Inspection } from "../../../views/inspection.ts";
import { CARD_CHECKS, CARD_CODES, type CardCode } from "../catalogue.ts";
import { spellPath } from "../verify/cards/payload-forms.ts";
import {
  type CardOutcome,
  type CardTrust,
  type CardVerdict,
  isSensitive,
  judgeCard,
  type SignatureOutcome,
} from "../verify/cards/signatures.ts";

const CARD_KEY = "card";

const CARD_SUMMARIES: Record<CardVerdict, string> = {
  valid: "The card is signed by a key that you supplied, and the signature covers all of it.",
  "valid-partial":
    "The card is signed by a key that you supplied, but the signature leaves some fields uncovered.",
  invalid: "The card's signature does not verify with the key that you supplied.",
  "no-key": "The card is signed, but by no key that you supplied, so nothing shows who issued it.",
  unsupported: "The card's signature is of a kind that cannot show who issued it.",
  unsigned: "The card is not signed, so nothing shows who issued it.",
};

export async function cardDetails(
  id: string,
  input: string,
  node: JsonNode,
  trust: CardTrust,
): Promise<ResultDetails> {
  const card = readCard(node);
  const outcome = await judgeCard(card, trust);
  const checks = checksOf(outcome, input, card.inMemoryForm);
  const findings = checks.flatMap((check) => check.findings);
  const result: Result = {
    id,
    inputs: [input],
    advisory: false,
    anchored: outcome.verdict === "valid",
    kind: "agent-card",
    subject: card.name,
    decision: outcome.verdict,
    summary: CARD_SUMMARIES[outcome.verdict],
    ...codesOf(findings),
    checks: checks.map(reportedCheck),
    signatures: outcome.signatures.map(({ verdict, kid, alg, forms, uncovered }) => ({
      verdict,
      kid,
      alg,
      forms,
      not_covered: uncovered.map(spellPath),
    })),
  };
  const describe = (code: string): CodeEntry => CARD_CODES[code as CardCode];
  return {
    result,
    findings: new Map(checks.map((check) => [check.id, check.findings])),
    causes: causesByCode(findings, describe),
    limits:
      "A signature shows who issued a card, not that its claims are true. One that does not verify need not be forged: signers disagree on the payload.",
    qualifiers: [],
    describe,
    checkTitle: (check: string): string => CARD_CHECKS[check as keyof typeof CARD_CHECKS].title,
    graph: (): Graph => graphOf(card.name, outcome),
    inspect: (key: string): Inspection | undefined => inspect(key, node, outcome),
    preimage: (): undefined => undefined,
  };
}

function checksOf(
  { verdict, signatures, best }: CardOutcome,
  input: string,
  inMemoryForm: boolean,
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
  const verified = verdict === "valid" || verdict === "valid-partial";
  const ofSignatures = signatures.flatMap((signature, index) => {
    if (signature.key) return [];
    const code = verified ? "other-signature" : (signature.verdict as CardCode);
    const jku = signature.jku
      ? ` It points to ${quote(maskText(signature.jku))} for its key, which was not contacted.`
      : "";
    return [
      finding(
        code,
        `Signature ${index + 1} ${signature.detail}.${jku}`,
        `/signatures/${index}`,
        `signature:${index}`,
      ),
    ];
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
      status: verified
        ? "PASS"
        : verdict === "invalid"
          ? "FAIL"
          : verdict === "unsigned"
            ? "NOT_PRESENT"
            : "NOT_CHECKED",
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
      findings: inMemoryForm
        ? [
            ...uncovered,
            finding(
              "in-memory-form",
              "The card's security schemes are in the JS SDK's in-memory form.",
              "/securitySchemes",
            ),
          ]
        : uncovered,
    },
  ];
}

function markOf(
  verdict: CardVerdict,
  cardVerdict: CardVerdict,
): Pick<GraphElement, "mark" | "tags" | "ghost"> {
  return {
    mark:
      verdict === "valid"
        ? "none"
        : verdict === "invalid" && cardVerdict === "invalid"
          ? "failure"
          : "notice",
    tags: [verdict],
    ghost: false,
  };
}

function graphOf(name: string, { verdict, signatures }: CardOutcome): Graph {
  const nodes = signatures.map((signature, index) => ({
    key: `signature:${index}`,
    title: `Signature ${index + 1}`,
    detail: `${signature.alg ?? "?"} · ${signature.kid ?? "no key id"}`,
    ...markOf(signature.verdict, verdict),
  }));
  return {
    nodes: [...nodes, { key: CARD_KEY, title: name, detail: "Agent Card", ...markOf(verdict, verdict) }],
    edges: nodes.map(({ key, mark }) => ({
      key: `${key}->${CARD_KEY}`,
      from: key,
      to: CARD_KEY,
      mark,
      ghost: false,
      tags: [],
    })),
  };
}

function inspect(key: string, node: JsonNode, { best, signatures }: CardOutcome): Inspection | undefined {
  const signature: SignatureOutcome | undefined =
    key === CARD_KEY ? best : signatures[Number.parseInt(key.slice("signature:".length), 10)];
  if (!signature && key !== CARD_KEY) return undefined;
  const covers = (path: Parameters<typeof startsWith>[0]): boolean =>
    signature?.key !== undefined &&
    path[0] !== "signatures" &&
    !signature.uncovered.some((prefix) => startsWith(path, prefix));
  const note = signature
    ? `The signature ${signature.detail}.${signature.forms.length > 1 ? ` Forms that match: ${listOf(signature.forms, 4)}.` : ""}`
    : "The card is not signed.";
  return {
    key,
    kind: "node",
    title: key === CARD_KEY ? "Agent Card" : "Signature",
    subtitle: signature?.key ? `Key fingerprint ${signature.key.fingerprint}` : readCard(node).name,
    hashes: [],
    related: [],
    sections: [
      {
        id: "card",
        title: "Card",
        note,
        ...fieldsOf(node, (path) => (covers(path) ? "signature" : "none"), {
          // Every signed form rounds a long integer to a double.
          canonical: (scalar: JsonNode): string => jcs(scalar.toPlain()),
        }),
      },
    ],
  };
}
