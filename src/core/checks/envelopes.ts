// An envelope is the ten fields of an A2A exchange that are hashed. This checks that each event
// that came from A2A has exactly one exchange, and that its envelope gives every hash recorded for it.

import { memoize } from "../../base/collections.ts";
import { formatNumber } from "../../base/text.ts";
import { digestOf } from "../../crypto/digest.ts";
import { type Context, isA2aDerived } from "../context.ts";
import {
  ABSENT,
  at,
  differing,
  finding,
  type Outcome,
  onEvent,
  onExchange,
  outcomeOf,
  stated,
} from "../findings.ts";
import type { Exchange } from "../format/bundle.ts";
import { type CaseEvent, soleExchange } from "../format/model.ts";
import type { Finding } from "../verdict.ts";

const HASHES_LISTED = 5;

export function checkEnvelopes(context: Context): Outcome {
  const { events, bundle } = context.model;
  const derived = events.filter((event) => isA2aDerived(context, event));
  // Sealing writes `envelope_commitment` into every event that has an exchange, or into none. So from the first
  // edition in which some event has it, an exchange whose event lacks it was added after sealing.
  const firstCommitting = derived.reduce(
    (first, { committedEnvelope, edition }) =>
      committedEnvelope === undefined ? first : Math.min(first, edition),
    Infinity,
  );
  const findings: Finding[] = [];
  const described = new Set<Exchange>();
  for (const event of derived) {
    const exchange = soleExchange(event);
    if (!exchange) findings.push(notExactlyOne(event));
    else {
      findings.push(...mismatches(context, event, exchange, event.edition >= firstCommitting));
      findings.push(...notices(context, event, exchange));
      // Events with the same id share one exchange. Its unhashed fields are reported only once.
      for (const field of described.has(exchange) ? [] : event.remarks.uncommittedFields) {
        const place = onExchange(event, exchange, field);
        findings.push(finding("UNCOMMITTED_FIELD", { kind: "field not committed", field }, place));
        described.add(exchange);
      }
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
    differing(
      onEvent(event, "a2a_envelope_hash"),
      event.recordedEnvelope ?? ABSENT,
      listedHashes(event.exchanges),
    ),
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
function mismatches(
  { trusted }: Context,
  event: CaseEvent,
  exchange: Exchange,
  mustCommit: boolean,
): Finding[] {
  const { hash } = exchange;
  const findings: Finding[] = [];
  const compare = (from: "recorded hash" | "commitment" | "manifest", recorded: string = ABSENT): void => {
    if (recorded === hash || findings.some((earlier) => earlier.recorded === recorded)) return;
    const details = differing(onExchange(event, exchange), recorded, hash);
    findings.push(finding("A2A_ENVELOPE_MISMATCH", { kind: "envelope differs", from }, details));
  };
  const listed = trusted?.envelopeHashes;
  compare("recorded hash", event.recordedEnvelope);
  if (mustCommit) compare("commitment", event.committedEnvelope);
  if (listed && (listed.has(event.id) || event.edition === 1)) compare("manifest", listed.get(event.id));
  return findings;
}

function notices({ trusted }: Context, event: CaseEvent, exchange: Exchange): Finding[] {
  const findings: Finding[] = [];
  const { lacking } = event.remarks;
  const card = exchange.cardDigestDiffers && exchange.node.get("agent_card");
  if (event.committedEnvelope === undefined && !trusted?.envelopeHashes?.has(event.id))
    findings.push(
      finding("ENVELOPE_NOT_ANCHORED", { kind: "envelope not anchored" }, onExchange(event, exchange)),
    );
  if (card) {
    const digest = stated(exchange.node.get("agent_card_sha256"));
    const details = differing(onExchange(event, exchange, "agent_card_sha256"), digest, digestOf(card));
    findings.push(finding("CARD_DIGEST_DIFFERS", { kind: "card digest differs" }, details));
  }
  if (lacking.length > 0) {
    const facts = { kind: "exchange incomplete", fields: lacking } as const;
    findings.push(finding("INCOMPLETE_EXCHANGE", facts, onExchange(event, exchange)));
  }
  return findings;
}

function unboundNotice(exchange: Exchange): Finding {
  const facts = { kind: "exchange unbound", eventId: exchange.eventId } as const;
  return finding("UNBOUND_EXCHANGE", facts, at(exchange, "derived_evidence_event_id"));
}
