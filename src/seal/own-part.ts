// Whether one party's own records are inside a sealed case, unchanged.

import { groupBy, isDefined, memoize, unique } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import { showsChange } from "../evidence/case/explain/headline.ts";
import type { Bundle, Exchange, Hashed } from "../evidence/case/read/bundle.ts";
import { hashHolds, soleExchange } from "../evidence/case/read/model.ts";
import { RUNTIME_IDS } from "../evidence/case/read/remarks.ts";
import type { VerifiedCase } from "../evidence/case/result.ts";
import { differences } from "../json/diff.ts";
import type { PartCheck } from "../report/sealing.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../trust/reserved.ts";
import { addableMembers } from "./complete.ts";
import { latestExchanges } from "./merge.ts";

/** A part's records, sorted by whether they are of the case that is being checked. */
interface Share {
  events: Hashed[];
  exchanges: Exchange[];
  receipts: Hashed[];
  unplaced: string[];
  holdsOtherCases: boolean;
}

/** `parts` may hold other cases too. It shows inclusion, and says nothing on whether the case passes. */
export function checkOwnPart(parts: readonly Bundle[], verified: VerifiedCase): PartCheck {
  const { context, findings, result } = verified;
  const { events, exchanges, receipts, unplaced, holdsOtherCases } = shareOf(parts, verified);
  const ours = new Set(events.map((event) => idOf(event, verified)));
  const withExchange = new Set(exchanges.map(({ eventId }) => eventId));
  const records = events.length + exchanges.length + receipts.length;
  const altered = [...findings.values()]
    .flat()
    .filter(
      (finding) =>
        showsChange(finding, context) &&
        (finding.nodes.length === 0 || finding.nodes.some((key) => ours.has(key))),
    );
  const problems = [
    ...(records === 0 ? [`The part holds nothing of case ${quote(result.subject)}.`] : []),
    ...events.flatMap((event) => eventProblems(event, withExchange.has(idOf(event, verified)), verified)),
    ...exchanges.flatMap((exchange) => exchangeProblems(exchange, verified)),
    ...receipts
      .filter(({ hash }) => !context.receiptsByHash.has(hash))
      .map((receipt) => `Your receipt ${placeOf(receipt)} is not in the bundle.`),
    ...(holdsOtherCases ? [] : unplaced),
    ...altered.map(({ message }) => message),
  ];
  return {
    caseId: result.subject,
    decision: problems.length > 0 ? "REJECTED" : result.anchored ? "INCLUDED" : "UNANCHORED",
    records,
    problems,
    unplaced,
  };
}

function idOf({ node }: Hashed, { context }: VerifiedCase): string {
  return node.get(context.model.names.event_id)?.string ?? "";
}

function placeOf({ input, path }: Hashed): string {
  return `in ${input} at ${path}`;
}

function caseOfEvent({ node }: Hashed): string | undefined {
  return node.get("case_id")?.string;
}

/** What a recorder's exchange says of itself, in the message that started its task. */
function caseOfExchange({ node }: Exchange): string | undefined {
  return node.get("a2a_request_message")?.get("metadata")?.get("caseverify")?.get("case_id")?.string;
}

function shareOf(parts: readonly Bundle[], verified: VerifiedCase): Share {
  const { model, targetCase, receiptsByHash } = verified.context;
  const homeIn = (cases: readonly (string | undefined)[]): "here" | "elsewhere" | undefined =>
    cases.includes(targetCase) ? "here" : cases.some(isDefined) ? "elsewhere" : undefined;
  const homeOf = memoize((events: readonly Hashed[]) => homeIn(events.map(caseOfEvent)));
  const all = parts.flatMap(({ events }) => events);
  const byId = groupBy(all, (event): string | undefined => idOf(event, verified));
  const byReceipt = groupBy(all, ({ node }) => node.get("receipt_sha256")?.string);
  const sealedReceipts = new Set(model.events.map(({ node }) => node.get("receipt_sha256")?.string));
  const events = groupBy(all, (event) => homeIn([caseOfEvent(event)]));
  const exchanges = groupBy(parts.flatMap(latestExchanges), (exchange) => {
    const { eventId } = exchange;
    const stated = caseOfExchange(exchange);
    if (stated === targetCase) return "here";
    const inBundle = eventId !== undefined && model.byId.has(eventId);
    return homeOf(byId.get(eventId) ?? []) ?? (inBundle ? "here" : homeIn([stated]));
  });
  const receipts = groupBy(
    parts.flatMap((part) => part.receipts),
    ({ hash }) =>
      homeOf(byReceipt.get(hash) ?? []) ??
      (receiptsByHash.has(hash) || sealedReceipts.has(hash) ? "here" : undefined),
  );
  return {
    events: events.get("here") ?? [],
    exchanges: exchanges.get("here") ?? [],
    receipts: receipts.get("here") ?? [],
    unplaced: [
      ...(events.get(undefined) ?? []).map((event) => `Your event ${placeOf(event)} names no case.`),
      ...(exchanges.get(undefined) ?? []).map((exchange) =>
        exchange.eventId === undefined
          ? `Your exchange ${placeOf(exchange)} names no event.`
          : `Your exchange ${placeOf(exchange)} is for the event ${quote(exchange.eventId)}, which is in neither your part nor the bundle.`,
      ),
      ...(receipts.get(undefined) ?? []).map(
        (receipt) => `Your receipt ${placeOf(receipt)} is not in the bundle, and no event commits to it.`,
      ),
    ],
    holdsOtherCases: events.has("elsewhere") || exchanges.has("elsewhere"),
  };
}

function eventProblems(event: Hashed, hasOwnExchange: boolean, verified: VerifiedCase): string[] {
  const { model } = verified.context;
  const { node } = event;
  const id = idOf(event, verified);
  const name = `Your event ${quote(id)}`;
  const [sealed, twin] = model.byId.get(id) ?? [];
  if (!sealed || twin) return [`${name} is ${twin ? "in the bundle more than once" : "not in the bundle"}.`];
  const ownHash = (node.get("envelope_commitment") ?? node.get("a2a_envelope_hash"))?.string;
  const knowsExchange = hasOwnExchange || (ownHash !== undefined && soleExchange(sealed)?.hash === ownHash);
  // Sealing copies some fields from an exchange. They count as the party's own only if it recorded that exchange.
  const fromExchange = [
    "envelope_commitment",
    ...RUNTIME_IDS.map(({ field }) => field),
    ...(node.member("payload") ? [] : ["payload_sha256"]),
  ];
  const addable = addableMembers(model.names).filter(
    (member) => knowsExchange || !fromExchange.includes(member),
  );
  const changed = [...differences(node, sealed.node)]
    .map(({ path }) => String(path[0]))
    .filter(
      (member) => !UNCOMMITTED_EVENT_FIELDS.has(member) && !(addable.includes(member) && !node.get(member)),
    );
  if (!hashHolds(sealed)) changed.push("event_hash");
  return [
    ...(sealed.exchanges.length > 0 && !knowsExchange
      ? [`${name} is bound to an exchange that is not in your part.`]
      : []),
    ...(changed.length > 0 ? [`${name} differs in ${listOf(unique(changed).map(quote))}.`] : []),
  ];
}

function exchangeProblems(
  { eventId = "", hash }: Exchange,
  { context: { model, trusted } }: VerifiedCase,
): string[] {
  const event = model.byId.get(eventId)?.[0];
  const name = `Your exchange for ${quote(eventId)}`;
  if (!event || soleExchange(event)?.hash !== hash)
    return [`${name} is ${event?.exchanges.length ? "not the one" : "not"} in the bundle.`];
  const covered =
    (hashHolds(event) && event.node.get("envelope_commitment")?.is(hash)) ||
    trusted?.envelopeHashes?.get(eventId) === hash;
  return covered ? [] : [`${name} is in the bundle, but the root does not cover it.`];
}
