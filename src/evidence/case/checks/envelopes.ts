import { type ExchangeContent, readExchange } from "../../../a2a/exchange.ts";
import { count, listOf, quote } from "../../../base/text.ts";
import { digestOf } from "../../../crypto/digest.ts";
import type { Finding } from "../../../result/report.ts";
import type { Exchange } from "../bundle.ts";
import { ENVELOPE_FIELDS } from "../commitments.ts";
import { type CaseEvent, soleExchange } from "../model.ts";
import { RUNTIME_IDS } from "./bindings.ts";
import {
  at,
  type Context,
  finding,
  isA2aDerived,
  nameOf,
  type Outcome,
  onEvent,
  onExchange,
  stated,
} from "./context.ts";

export function checkEnvelopes(context: Context): Outcome {
  const { events, bundle } = context.model;
  const derived = events.filter((event) => isA2aDerived(context, event));
  // Once any event commits to its envelope, one that does not has had its exchange added later.
  const mustCommit = events.some((event) => event.node.get("envelope_commitment"));
  const findings = derived.flatMap((event) => {
    const exchange = soleExchange(event);
    if (!exchange) return [notExactlyOne(context, event)];
    return [...mismatches(context, event, exchange, mustCommit), ...notices(context, event, exchange)];
  });
  const owned = new Set<string | undefined>(derived.map((event) => event.id));
  const unbound = bundle.exchanges.filter((exchange) => !owned.has(exchange.eventId));
  return {
    findings: findings.concat(unbound.map(unboundNotice)),
    summary: `${count(derived.length, "event")} derived from A2A exchanges`,
    short: derived.length === 0 ? "NOT_PRESENT" : undefined,
  };
}

function notExactlyOne({ profile, model }: Context, event: CaseEvent): Finding {
  const hint =
    model.bundle.exchanges.length === 0 ? " If the exchanges came as a second file, open that too." : "";
  const found = event.exchanges.length === 0 ? "no A2A exchange" : `${event.exchanges.length} A2A exchanges`;
  return finding(
    "A2A_ENVELOPE_MISMATCH",
    `The bundle holds ${found} for the ${nameOf(profile, event)}, which needs exactly one.${hint}`,
    {
      ...onEvent(event, "a2a_envelope_hash"),
      recorded: stated(event.node.get("a2a_envelope_hash")),
      recomputed:
        event.exchanges
          .map(({ hash }) => hash)
          .sort()
          .join(" ") || "(no exchange)",
    },
  );
}

/** One finding for each distinct hash that the exchange should have and does not. */
function mismatches(
  { profile, trusted }: Context,
  event: CaseEvent,
  exchange: Exchange,
  mustCommit: boolean,
): Finding[] {
  const expectations: [string, string][] = [
    ["the hash recorded for it", stated(event.node.get("a2a_envelope_hash"))],
  ];
  if (mustCommit)
    expectations.push(["the event's envelope commitment", stated(event.node.get("envelope_commitment"))]);
  if (trusted?.envelopeHashes)
    expectations.push([
      "its entry in the manifest",
      trusted.envelopeHashes.get(event.id) ?? stated(undefined),
    ]);
  return expectations
    .filter(
      ([, hash], index) =>
        hash !== exchange.hash && expectations.findIndex(([, other]) => other === hash) === index,
    )
    .map(([what, recorded]) =>
      finding(
        "A2A_ENVELOPE_MISMATCH",
        `The exchange behind the ${nameOf(profile, event)} does not match ${what}.`,
        {
          ...onExchange(event, exchange),
          recorded,
          recomputed: exchange.hash,
        },
      ),
    );
}

function* notices({ profile, trusted }: Context, event: CaseEvent, exchange: Exchange): Generator<Finding> {
  const subject = (): string => `The exchange behind the ${nameOf(profile, event)}`;
  if (!event.node.get("envelope_commitment") && !trusted?.envelopeHashes?.has(event.id)) {
    yield finding(
      "ENVELOPE_NOT_ANCHORED",
      `${subject()} is covered by neither the root nor a manifest.`,
      onExchange(event, exchange),
    );
  }
  const content = readExchange(exchange.node);
  if (exchange.cardDigestDiffers && content.card) {
    yield finding(
      "CARD_DIGEST_DIFFERS",
      `${subject()} has an Agent Card that does not give its recorded digest.`,
      {
        ...onExchange(event, exchange, "agent_card_sha256"),
        recorded: stated(exchange.node.get("agent_card_sha256")),
        recomputed: digestOf(content.card.node),
      },
    );
  }
  const lacking = lackingParts(event, content);
  if (lacking.length > 0) {
    yield finding(
      "INCOMPLETE_EXCHANGE",
      `${subject()} lacks ${listOf(lacking, 9)}.`,
      onExchange(event, exchange),
    );
  }
  for (const [name] of exchange.node.entries()) {
    if (ENVELOPE_FIELDS.includes(name)) continue;
    yield finding(
      "UNCOMMITTED_FIELD",
      `${subject()} has the field ${quote(name)}, which no hash covers.`,
      onExchange(event, exchange, name),
    );
  }
}

const PARTS: readonly [keyof ExchangeContent, string][] = [
  ["card", "its Agent Card"],
  ["request", "its request"],
  ["message", "its Message"],
  ["task", "its Task"],
  ["artifact", "an Artifact"],
];

function lackingParts(event: CaseEvent, content: ExchangeContent): string[] {
  const parts = PARTS.filter(([part]) => !content[part]).map(([, words]) => words);
  const ids = RUNTIME_IDS.filter(({ field }) => !event.node.get(field)).map(
    ({ field }) => `the event's ${field}`,
  );
  return parts.concat(ids);
}

function unboundNotice(exchange: Exchange): Finding {
  const names =
    exchange.eventId === undefined
      ? "names no event"
      : `names ${quote(exchange.eventId)}, which is not an A2A-derived event of this bundle`;
  return finding("UNBOUND_EXCHANGE", `An exchange ${names}.`, at(exchange, "derived_evidence_event_id"));
}
