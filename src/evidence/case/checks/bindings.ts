// What an event says about things outside itself: its exchange's identifiers, payload and receipt.
import { type ExchangeContent, readExchange } from "../../../a2a/exchange.ts";
import { count } from "../../../base/text.ts";
import { digestOf } from "../../../crypto/digest.ts";
import { canonicalText } from "../../../json/canonical.ts";
import { sameValue } from "../../../json/compare.ts";
import type { Finding } from "../../../result/report.ts";
import type { Exchange } from "../bundle.ts";
import { type CaseEvent, hashHolds, soleExchange } from "../model.ts";
import { expectedInitiationDigest, payloadCandidates } from "../payload.ts";
import {
  at,
  type Context,
  finding,
  isA2aDerived,
  nameOf,
  type Outcome,
  onEvent,
  onExchange,
  ownExchange,
  stated,
} from "./context.ts";

export const RUNTIME_IDS: readonly { field: string; inExchange: keyof ExchangeContent; noun: string }[] = [
  { field: "a2a_message_id", inExchange: "messageId", noun: "message" },
  { field: "a2a_task_id", inExchange: "taskId", noun: "task" },
  { field: "a2a_artifact_id", inExchange: "artifactId", noun: "artifact" },
  { field: "a2a_context_id", inExchange: "contextId", noun: "context" },
];

export function checkBindings(context: Context): Outcome {
  const { events } = context.model;
  // An event that is already broken would only be blamed a second time for the same change.
  const checkable = events.filter(
    (event) => hashHolds(event) && (soleExchange(event) || !isA2aDerived(context, event)),
  );
  const skipped = events.length - checkable.length;
  const findings = checkable.flatMap((event) => {
    const exchange = ownExchange(context, event);
    return exchange ? [...againstExchange(context, event, exchange)] : [...withoutExchange(context, event)];
  });
  return {
    findings: findings.concat([...receiptFindings(context)]),
    summary: `Identifiers, payloads and receipts of ${count(checkable.length, "event")} compared${skipped > 0 ? `; ${skipped} left out for failing an earlier check` : ""}`,
    short: skipped > 0 ? "INCONCLUSIVE" : events.length === 0 ? "NOT_PRESENT" : undefined,
  };
}

function* againstExchange(context: Context, event: CaseEvent, exchange: Exchange): Generator<Finding> {
  const content = readExchange(exchange.node);
  const name = (): string => nameOf(context.profile, event);
  for (const { field, inExchange, noun } of RUNTIME_IDS) {
    const claimed = event.node.get(field);
    const found = content[inExchange]?.node;
    if (!claimed || (found && canonicalText(found) === canonicalText(claimed))) continue;
    yield finding(
      "RUNTIME_LINK_MISMATCH",
      `The ${name()} names another A2A ${noun} than its exchange holds.`,
      {
        ...onEvent(event, field),
        recorded: stated(claimed),
        recomputed: stated(found),
      },
    );
  }
  if (event.payloadMatches.length === 0) yield* payloadMismatch(context, event, content);
  const own = event.node.member("payload");
  const { data, dataPart } = content;
  if (own && data && dataPart && !sameValue(own, data.node) && !sameValue(own, dataPart.node)) {
    yield finding(
      "PAYLOAD_DIFFERS_FROM_ARTIFACT",
      `The payload of the ${name()} is not the data in its Artifact.`,
      onExchange(event, exchange, ...data.path),
    );
  }
}

function* withoutExchange(context: Context, event: CaseEvent): Generator<Finding> {
  const digest = event.node.get("payload_sha256");
  if (event.node.member("payload")) {
    if (!event.payloadMatches.includes("payload")) yield* payloadMismatch(context, event, undefined);
  } else if (digest && event.type === "human_initiation") {
    const expected = expectedInitiationDigest(event.node);
    if (!expected) return;
    yield finding(
      "PAYLOAD_NOT_REPRODUCED",
      `The digest in the ${nameOf(context.profile, event)} is not that of the standard initiation record.`,
      {
        ...onEvent(event, "payload_sha256"),
        recorded: stated(digest),
        recomputed: expected,
      },
    );
  }
}

function* payloadMismatch(
  { profile }: Context,
  event: CaseEvent,
  content: ExchangeContent | undefined,
): Generator<Finding> {
  const digest = event.node.get("payload_sha256");
  if (!digest) return;
  const [likeliest] = payloadCandidates(event.node, content).values();
  yield finding(
    "PAYLOAD_MISMATCH",
    `The content of the ${nameOf(profile, event)} does not give the digest that the event records.`,
    {
      ...onEvent(event, "payload_sha256"),
      recorded: stated(digest),
      recomputed: likeliest ? digestOf(likeliest) : "(no content)",
    },
  );
}

function* receiptFindings({ model, profile, receiptsByHash }: Context): Generator<Finding> {
  const committed = new Set<string | undefined>();
  for (const event of model.events) {
    const digest = event.node.get("receipt_sha256");
    if (!digest) continue;
    committed.add(digest.string);
    // Where the profile requires the receipt, the same fault is MISSING_RECEIPT.
    if (receiptsByHash.has(digest.string) || profile.types.get(event.type)?.receipt) continue;
    yield finding(
      "RECEIPT_MISMATCH",
      `No receipt in the bundle gives the digest that the ${nameOf(profile, event)} records.`,
      {
        ...onEvent(event, "receipt_sha256"),
        recorded: stated(digest),
        recomputed: "(no such receipt)",
      },
    );
  }
  for (const receipt of model.bundle.receipts) {
    if (committed.has(receipt.hash)) continue;
    yield finding("UNBOUND_RECEIPT", "No event commits to this receipt.", {
      ...at(receipt),
      recomputed: receipt.hash,
    });
  }
}
