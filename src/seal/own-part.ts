// Whether one party's own records are inside a sealed case, unchanged.

import { groupBy, isDefined, memoize, unique } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import type { Bundle, Exchange, Hashed } from "../core/format/bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../core/format/commitments.ts";
import { hashHolds, soleExchange } from "../core/format/model.ts";
import { RUNTIME_IDS } from "../core/format/remarks.ts";
import type { VerifiedCase } from "../evidence/case/index.ts";
import { showsChange } from "../evidence/case/index.ts";
import { sameValue } from "../json/compare.ts";
import type { PartCheck } from "../report/sealing.ts";
import { addableMembers } from "./complete.ts";
import { contentOf, latestCopies } from "./copies.ts";
import {
  describeDifferences,
  exchangeDifferences,
  notRepeatedAt,
  quotedPath,
} from "./exchange-differences.ts";
import { ACTOR_MEMBERS, describeRepeat, sameLinks } from "./reconcile.ts";

/** A part's records, sorted by whether they are of the case that is being checked. */
interface Share {
  events: Hashed[];
  exchanges: Exchange[];
  receipts: Hashed[];
  unplaced: string[];
  holdsOtherCases: boolean;
}

type Answer = Pick<PartCheck, "problems" | "warnings">;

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
  const answers = [
    ...events.map((event) => checkEvent(event, withExchange.has(idOf(event, verified)), verified)),
    ...[...groupBy(exchanges, ({ eventId }) => eventId).values()].flatMap((copies) =>
      checkExchanges(copies, verified),
    ),
  ];
  const problems = [
    ...(records === 0 ? [`The part holds nothing of case ${quote(result.subject)}.`] : []),
    ...unique(answers.flatMap((answer) => answer.problems)),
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
    warnings: unique(answers.flatMap((answer) => answer.warnings)),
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
  const exchanges = groupBy(parts.flatMap(latestCopies), (exchange) => {
    const { eventId } = exchange;
    const stated = contentOf(exchange.node).caseId;
    if (stated === targetCase) return "here";
    if (stated !== undefined && byId.get(eventId)?.some((event) => caseOfEvent(event) === stated))
      return "elsewhere";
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

function checkEvent(event: Hashed, hasOwnExchange: boolean, verified: VerifiedCase): Answer {
  const { model } = verified.context;
  const { node } = event;
  const id = idOf(event, verified);
  const name = `Your event ${quote(id)}`;
  const [sealed, twin] = model.byId.get(id) ?? [];
  if (!sealed || twin)
    return problem(`${name} is ${twin ? "in the bundle more than once" : "not in the bundle"}.`);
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
  const gained = ACTOR_MEMBERS.filter(
    (member) => knowsExchange && !node.get(member) && sealed.node.get(member),
  );
  const agrees = (member: string): boolean => {
    if (member === model.names.predecessor_event_ids) return sameLinks(node, sealed.node, model.names);
    // Null counts as absent, except as a payload.
    const [own, theirs] = [node, sealed.node].map((one) =>
      member === "payload" ? one.member(member) : one.get(member),
    );
    return own
      ? theirs !== undefined && sameValue(own, theirs)
      : !theirs || addable.includes(member) || gained.includes(member);
  };
  const changed = unique([...node.names(), ...sealed.node.names()]).filter(
    (member) => !UNCOMMITTED_EVENT_FIELDS.has(member) && !agrees(member),
  );
  if (!hashHolds(sealed)) changed.push("event_hash");
  return {
    problems: [
      ...(sealed.exchanges.length > 0 && !knowsExchange
        ? [`${name} is bound to an exchange that is not in your part.`]
        : []),
      ...(changed.length > 0 ? [`${name} differs in ${listOf(changed.map(quote))}.`] : []),
    ],
    warnings:
      gained.length > 0 ? [`${name} leaves out ${listOf(gained.map(quote))}, which the bundle states.`] : [],
  };
}

/** A part has several exchanges for one event if its message was sent again. One of them must be the sealed one. */
function checkExchanges(copies: readonly [Exchange, ...Exchange[]], { context }: VerifiedCase): Answer[] {
  const { eventId = "" } = copies[0];
  const event = context.model.byId.get(eventId)?.[0];
  const name = `Your exchange for ${quote(eventId)}`;
  const sealed = event && soleExchange(event);
  if (!event || !sealed)
    return [problem(`${name} is ${event?.exchanges.length ? "not the one" : "not"} in the bundle.`)];
  const isSealedAnswer = ({ node }: Exchange): boolean =>
    contentOf(node).answerId === contentOf(sealed.node).answerId;
  const holdsSealedAnswer = copies.some(isSealedAnswer);
  const answers = copies.map((copy): Answer => {
    if (copy.hash === sealed.hash) return { problems: [], warnings: [] };
    if (holdsSealedAnswer && !isSealedAnswer(copy) && !notRepeatedAt(sealed.node, copy.node))
      return { problems: [], warnings: [describeRepeat(sealed, copy, "your part")] };
    const found = exchangeDifferences(sealed.node, copy.node);
    const fault =
      found.find(({ kind }) => kind === "conflict") ?? found.find(({ kind }) => kind === "missing");
    if (!fault)
      return {
        problems: [],
        warnings: [`${name} is sealed from another copy. Yours ${describeDifferences(found)}.`],
      };
    const cause = fault.kind === "missing" ? "lacks your" : "differs in";
    return problem(`${name} is not the one in the bundle, which ${cause} ${quotedPath(fault.path)}.`);
  });
  const covered =
    (hashHolds(event) && event.node.get("envelope_commitment")?.is(sealed.hash)) ||
    context.trusted?.envelopeHashes?.get(eventId) === sealed.hash;
  if (covered || answers.some(({ problems }) => problems.length > 0)) return answers;
  return [problem(`${name} is in the bundle, but the root does not cover it.`)];
}

function problem(message: string): Answer {
  return { problems: [message], warnings: [] };
}
