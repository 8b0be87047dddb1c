// The details of an Agent Card that was opened by itself.

import { readCard } from "../../../a2a/card.ts";
import { listOf } from "../../../base/text.ts";
import type { KeyTrust } from "../../../core/anchors/signatures.ts";
import type { Graph, GraphElement } from "../../../graph/graph.ts";
import { jcs } from "../../../json/jcs.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type JsonPath, startsWith } from "../../../json/pointer.ts";
import { findingsByCheck } from "../../../report/check.ts";
import { detailsOf, type ResultDetails } from "../../../views/details.ts";
import { fieldsOf } from "../../../views/fields.ts";
import { type Inspection, plainNode } from "../../../views/inspection.ts";
import { unmarkedEdge } from "../../../views/marking.ts";
import { CARD_CATALOGUE } from "../catalogue.ts";
import { cardResult } from "../explain/card.ts";
import { CARD_KEY, cardChecks, signatureKey } from "../verify/cards/card.ts";
import { type CardOutcome, type CardVerdict, judgeCard } from "../verify/cards/signatures.ts";

export async function cardDetails(
  id: string,
  input: string,
  node: JsonNode,
  trust: KeyTrust,
): Promise<ResultDetails> {
  const card = readCard(node);
  const outcome = await judgeCard(card, trust);
  const checks = cardChecks(card, input, outcome);
  const result = cardResult({ id, inputs: [input], subject: card.name }, outcome, checks);
  return detailsOf(CARD_CATALOGUE, { result, findings: findingsByCheck(checks) }, () => ({
    graph: () => graphOf(card.name, outcome),
    inspect: (key) => inspect(key, node, outcome),
  }));
}

function markOf(verdict: CardVerdict, cardVerdict: CardVerdict): Omit<GraphElement, "key"> {
  const hasFailed = verdict === "invalid" && cardVerdict === "invalid";
  return {
    mark: verdict === "valid" ? "none" : hasFailed ? "failure" : "notice",
    tags: [verdict],
    ghost: false,
  };
}

function graphOf(name: string, { verdict, signatures }: CardOutcome): Graph {
  const nodes = signatures.map((signature, index) => ({
    key: signatureKey(index),
    title: `Signature ${index + 1}`,
    detail: `${signature.alg ?? "?"} · ${signature.kid ?? "no key id"}`,
    ...markOf(signature.verdict, verdict),
  }));
  return {
    nodes: [...nodes, { key: CARD_KEY, title: name, detail: "Agent Card", ...markOf(verdict, verdict) }],
    edges: nodes.map(({ key, mark }) => ({ ...unmarkedEdge(`${key}->${CARD_KEY}`, key, CARD_KEY), mark })),
  };
}

function inspect(key: string, node: JsonNode, { best, signatures }: CardOutcome): Inspection | undefined {
  const signature = key === CARD_KEY ? best : signatures.find((_, index) => signatureKey(index) === key);
  if (!signature && key !== CARD_KEY) return undefined;
  const covers = (path: JsonPath): boolean =>
    signature?.key !== undefined &&
    path[0] !== "signatures" &&
    !signature.uncovered.some((prefix) => startsWith(path, prefix));
  const note = signature
    ? `The signature ${signature.detail}.${signature.forms.length > 1 ? ` Forms that match: ${listOf(signature.forms, 4)}.` : ""}`
    : "The card is not signed.";
  const fields = fieldsOf(node, (path) => (covers(path) ? "signature" : "none"), {
    // Every signed form rounds a long integer to a double.
    canonical: (scalar: JsonNode): string => jcs(scalar.toPlain()),
  });
  const title = key === CARD_KEY ? "Agent Card" : "Signature";
  const subtitle = signature?.key ? `Key fingerprint ${signature.key.fingerprint}` : readCard(node).name;
  return plainNode(key, title, subtitle, [{ id: "card", title: "Card", note, ...fields }]);
}
