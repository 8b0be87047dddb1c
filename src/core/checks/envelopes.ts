// An envelope is the ten fields of an A2A exchange that are hashed. This checks that each event
// that came from A2A has exactly one exchange, and that its envelope gives every hash recorded for it.

import { memoize } from "../../base/collections.ts";
import { formatNumber } from "../../base/text.ts";
import { digestOf } from "../../crypto/digest.ts";
import type { CaseCode } from "../codes.ts";
import { type Context, isA2aDerived } from "../context.ts";
import type { Facts } from "../facts.ts";
import type { Details } from "../findings.ts";
import { at, finding, type Outcome, onEvent, onExchange, outcomeOf, stated } from "../findings.ts";
import type { Exchange } from "../format/bundle.ts";
import { type CaseEvent, soleExchange } from "../format/model.ts";
import type { Finding } from "../verdict.ts";

const HASHES_LISTED = 5;

/** In the order of `expectations` in `addMismatches`. */
const EXPECTED_BY = ["recorded hash", "commitment", "manifest"] as const;

export function checkEnvelopes(context: Context): Outcome {
  const { events, editions, bundle } = context.model;
  const derived = events.filter((event) => isA2aDerived(context, event));
  // Sealing writes `envelope_commitment` into every event that has an exchange, or into none. So from the first
  // edition in which some event has it, an exchange whose event lacks it was added after sealing.
  const firstCommitting =
    editions.findIndex(({ added }) => added.some(({ node }) => node.get("envelope_commitment"))) + 1;
  const findings: Finding[] = [];
  const described = new Set<Exchange>();
  for (const event of derived) {
    const exchange = soleExchange(event);
    if (!exchange) findings.push(notExactlyOne(event));
    else {
      addMismatches(
        findings,
        context,
        event,
        exchange,
        firstCommitting > 0 && event.edition >= firstCommitting,
      );
      addNotices(findings, context, event, exchange);
      // Events with the same id share one exchange. Its unhashed fields are reported only once.
      if (!described.has(exchange)) addUncommittedFields(findings, event, exchange);
      described.add(exchange);
    }
  }
  const owned = new Set<string | undefined>(derived.map((event) => event.id));
  const unbound = bundle.exchanges.filter((exchange) => !owned.has(exchange.eventId));
  return outcomeOf(findings.concat(unbound.map(unboundNotice)), derived.length);
}

function notExactlyOne(event: CaseEvent): Finding {
  return finding(
    "A2A_ENVELOPE_MISMATCH",
    { kind: "exchange count", total: event.exchanges.length },
    {
      ...onEvent(event, "a2a_envelope_hash"),
      recorded: stated(event.node.get("a2a_envelope_hash")),
      recomputed: listedHashes(event.exchanges),
    },
  );
}

/** Memoized, because any number of events with the same id can share one long list of exchanges. */
const listedHashes: (exchanges: readonly Exchange[]) => string = memoize((exchanges) => {
  const hashes = exchanges.map(({ hash }) => hash).sort();
  const more = hashes.length - HASHES_LISTED;
  return (
    (hashes.slice(0, HASHES_LISTED).join(" ") || "(no exchange)") +
    (more > 0 ? ` and ${formatNumber(more)} more` : "")
  );
});

/** An envelope's hash can be recorded in three places. Each distinct wrong value is one finding. */
function addMismatches(
  findings: Finding[],
  context: Context,
  event: CaseEvent,
  exchange: Exchange,
  mustCommit: boolean,
): void {
  const { hash } = exchange;
  const inEvent = (field: string): string => {
    const node = event.node.get(field);
    return node?.stringLike(hash) ?? stated(node);
  };
  const inManifest = context.trusted?.envelopeHashes;
  // A place that does not apply to this case is given the right hash, so that it raises nothing.
  const expectations = [
    inEvent("a2a_envelope_hash"),
    mustCommit ? inEvent("envelope_commitment") : hash,
    inManifest?.get(event.id) ?? (inManifest && event.edition === 1 ? stated(undefined) : hash),
  ];
  EXPECTED_BY.forEach((from, index) => {
    const recorded = expectations[index] as string;
    if (recorded === hash || expectations.indexOf(recorded) < index) return;
    const details = { ...onExchange(event, exchange), recorded, recomputed: hash };
    findings.push(finding("A2A_ENVELOPE_MISMATCH", { kind: "envelope differs", from }, details));
  });
}

function addNotices(findings: Finding[], context: Context, event: CaseEvent, exchange: Exchange): void {
  const add = (code: CaseCode, facts: Facts, details: Details = onExchange(event, exchange)): void => {
    findings.push(finding(code, facts, details));
  };
  const { lacking } = event.remarks;
  const card = exchange.cardDigestDiffers && exchange.node.get("agent_card");
  if (!event.node.get("envelope_commitment") && !context.trusted?.envelopeHashes?.has(event.id))
    add("ENVELOPE_NOT_ANCHORED", { kind: "envelope not anchored" });
  if (card)
    add(
      "CARD_DIGEST_DIFFERS",
      { kind: "card digest differs" },
      {
        ...onExchange(event, exchange, "agent_card_sha256"),
        recorded: stated(exchange.node.get("agent_card_sha256")),
        recomputed: digestOf(card),
      },
    );
  if (lacking.length > 0) add("INCOMPLETE_EXCHANGE", { kind: "exchange incomplete", fields: lacking });
}

function addUncommittedFields(findings: Finding[], event: CaseEvent, exchange: Exchange): void {
  for (const field of event.remarks.uncommittedFields)
    findings.push(
      finding(
        "UNCOMMITTED_FIELD",
        { kind: "field not committed", field },
        onExchange(event, exchange, field),
      ),
    );
}

function unboundNotice(exchange: Exchange): Finding {
  const facts = { kind: "exchange unbound", eventId: exchange.eventId } as const;
  return finding("UNBOUND_EXCHANGE", facts, at(exchange, "derived_evidence_event_id"));
}
