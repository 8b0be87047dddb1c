// An envelope is the ten fields of an A2A exchange that are hashed. This checks that each event
// that came from A2A has exactly one exchange, and that its envelope gives every hash recorded for it.
import { memoize } from "../../base/collections.ts";
import { count, formatNumber, listOf, quote } from "../../base/text.ts";
import { digestOf } from "../../crypto/digest.ts";
import type { Finding } from "../../report/report.ts";
import type { CaseCode } from "../codes.ts";
import type { Details } from "../context.ts";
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
} from "../context.ts";
import type { Exchange } from "../format/bundle.ts";
import { type CaseEvent, soleExchange } from "../format/model.ts";

const HASHES_LISTED = 5;

/** In the order of `expectations` in `addMismatches`. */
const EXPECTED_BY = [
  "the hash recorded for it",
  "the event's envelope commitment",
  "its entry in the manifest",
];

export function checkEnvelopes(context: Context): Outcome {
  const { events, bundle } = context.model;
  const derived = events.filter((event) => isA2aDerived(context, event));
  // Sealing writes `envelope_commitment` into every event that has an exchange, or into none. So if
  // some events have it, an exchange whose event lacks it was added after sealing.
  const mustCommit = events.some((event) => event.node.get("envelope_commitment"));
  const findings: Finding[] = [];
  const described = new Set<Exchange>();
  for (const event of derived) {
    const exchange = soleExchange(event);
    if (!exchange) findings.push(notExactlyOne(context, event));
    else {
      addMismatches(findings, context, event, exchange, mustCommit);
      addNotices(findings, context, event, exchange);
      // Events with the same id share one exchange. Its unhashed fields are reported only once.
      if (!described.has(exchange)) addUncommittedFields(findings, context, event, exchange);
      described.add(exchange);
    }
  }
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
    inManifest ? (inManifest.get(event.id) ?? stated(undefined)) : hash,
  ];
  for (let index = 0; index < expectations.length; index++) {
    const recorded = expectations[index] as string;
    if (recorded === hash || expectations.indexOf(recorded) < index) continue;
    findings.push(
      finding("A2A_ENVELOPE_MISMATCH", `${subjectOf(context, event)} does not match ${EXPECTED_BY[index]}.`, {
        ...onExchange(event, exchange),
        recorded,
        recomputed: hash,
      }),
    );
  }
}

function subjectOf({ profile }: Context, event: CaseEvent): string {
  return `The exchange behind the ${nameOf(profile, event)}`;
}

function addNotices(findings: Finding[], context: Context, event: CaseEvent, exchange: Exchange): void {
  const add = (code: CaseCode, clause: string, details: Details = onExchange(event, exchange)): void => {
    findings.push(finding(code, `${subjectOf(context, event)} ${clause}.`, details));
  };
  const { lacking } = event.remarks;
  const card = exchange.cardDigestDiffers && exchange.node.get("agent_card");
  if (!event.node.get("envelope_commitment") && !context.trusted?.envelopeHashes?.has(event.id))
    add("ENVELOPE_NOT_ANCHORED", "is covered by neither the root nor a manifest");
  if (card)
    add("CARD_DIGEST_DIFFERS", "has an Agent Card that does not give its recorded digest", {
      ...onExchange(event, exchange, "agent_card_sha256"),
      recorded: stated(exchange.node.get("agent_card_sha256")),
      recomputed: digestOf(card),
    });
  if (lacking.length > 0) add("INCOMPLETE_EXCHANGE", `lacks ${listOf(lacking, 9)}`);
}

function addUncommittedFields(
  findings: Finding[],
  context: Context,
  event: CaseEvent,
  exchange: Exchange,
): void {
  for (const name of event.remarks.uncommittedFields) {
    const message = `${subjectOf(context, event)} has the field ${quote(name)}, which no hash covers.`;
    findings.push(finding("UNCOMMITTED_FIELD", message, onExchange(event, exchange, name)));
  }
}

function unboundNotice(exchange: Exchange): Finding {
  const names =
    exchange.eventId === undefined
      ? "names no event"
      : `names ${quote(exchange.eventId)}, which is not an A2A-derived event of this bundle`;
  return finding("UNBOUND_EXCHANGE", `An exchange ${names}.`, at(exchange, "derived_evidence_event_id"));
}
