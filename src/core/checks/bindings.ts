// An event binds itself to things outside it by stating A2A identifiers, a payload digest and a receipt
// digest. This compares each with the thing itself.

import { digestOf } from "../../crypto/digest.ts";
import { type Context, isA2aDerived, ownExchange } from "../context.ts";
import { at, differing, finding, type Outcome, onEvent, stated } from "../findings.ts";
import type { Exchange } from "../format/bundle.ts";
import { type ExchangeContent, readExchange } from "../format/exchange.ts";
import { type CaseEvent, hashHolds, soleExchange } from "../format/model.ts";
import { expectedInitiationDigest, payloadCandidates } from "../format/payload.ts";
import { NO_REMARKS, RUNTIME_IDS } from "../format/remarks.ts";
import type { Finding } from "../verdict.ts";
import { payloadAgainstAnswer } from "./two-payloads.ts";

export function checkBindings(context: Context): Outcome {
  const { events } = context.model;
  // An event with a wrong hash, or without its one exchange, has failed an earlier check. Comparing
  // it here would report the same change twice.
  const checkable = events.filter(
    (event) => hashHolds(event) && (soleExchange(event) || !isA2aDerived(context, event)),
  );
  const skipped = events.length - checkable.length;
  const findings: Finding[] = [];
  for (const event of checkable) {
    const exchange = ownExchange(context, event);
    if (!exchange) findings.push(...withoutExchange(event));
    else {
      if (event.remarks !== NO_REMARKS || event.payloadMatches.length === 0)
        findings.push(...againstExchange(event, exchange));
      findings.push(...payloadAgainstAnswer(event, exchange));
    }
  }
  const bound = checkable.filter((event) => isBound(context, event)).length;
  return {
    findings: findings.concat([...receiptFindings(context)]),
    examined: bound,
    leftOut: skipped,
    short: skipped > 0 ? "INCONCLUSIVE" : bound === 0 ? "NOT_PRESENT" : undefined,
  };
}

/** Whether the event states anything that could be found to differ from the thing itself. */
function isBound(context: Context, event: CaseEvent): boolean {
  const { node } = event;
  if (node.get("receipt_sha256")) return true;
  return ownExchange(context, event)
    ? ["payload_sha256", "payload", ...RUNTIME_IDS.map(({ field }) => field)].some((name) => node.get(name))
    : Boolean(node.get("payload_sha256") && node.member("payload"));
}

function* againstExchange(event: CaseEvent, exchange: Exchange): Generator<Finding> {
  const content = readExchange(exchange.node);
  for (const { field, inExchange, noun } of event.remarks.otherIds) {
    yield finding(
      "RUNTIME_LINK_MISMATCH",
      { kind: "other identifier", of: noun },
      differing(onEvent(event, field), stated(event.node.get(field)), stated(content[inExchange]?.node)),
    );
  }
  if (event.payloadMatches.length === 0) yield* payloadMismatch(event, content);
}

function* withoutExchange(event: CaseEvent): Generator<Finding> {
  const digest = event.node.get("payload_sha256");
  if (event.node.member("payload")) {
    if (!event.payloadMatches.includes("payload")) yield* payloadMismatch(event, undefined);
  } else if (digest && event.type === "human_initiation") {
    const expected = expectedInitiationDigest(event.node);
    if (!expected) return;
    yield finding(
      "PAYLOAD_NOT_REPRODUCED",
      { kind: "payload not reproduced" },
      differing(onEvent(event, "payload_sha256"), stated(digest), expected),
    );
  }
}

function* payloadMismatch(event: CaseEvent, content: ExchangeContent | undefined): Generator<Finding> {
  const digest = event.node.get("payload_sha256");
  if (!digest) return;
  const [likeliest] = payloadCandidates(event.node, content).values();
  yield finding(
    "PAYLOAD_MISMATCH",
    { kind: "payload differs" },
    differing(
      onEvent(event, "payload_sha256"),
      stated(digest),
      likeliest ? digestOf(likeliest) : "(no content)",
    ),
  );
}

function* receiptFindings({ model, profile, receiptsByHash }: Context): Generator<Finding> {
  const committed = new Set<string | undefined>();
  for (const event of model.events) {
    const digest = event.node.get("receipt_sha256");
    if (!digest) continue;
    committed.add(digest.string);
    // If the profile requires this receipt, receipts.ts reports its absence, as MISSING_RECEIPT.
    if (receiptsByHash.has(digest.string) || profile.types.get(event.type)?.receipt) continue;
    yield finding(
      "RECEIPT_MISMATCH",
      { kind: "receipt differs" },
      differing(onEvent(event, "receipt_sha256"), stated(digest), "(no such receipt)"),
    );
  }
  for (const receipt of model.bundle.receipts) {
    if (committed.has(receipt.hash)) continue;
    yield finding(
      "UNBOUND_RECEIPT",
      { kind: "receipt unbound" },
      { ...at(receipt), recomputed: receipt.hash },
    );
  }
}
