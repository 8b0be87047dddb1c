// Whether one party's own records are inside a sealed case, unchanged.
import { listOf, quote } from "../../../base/text.ts";
import { differences } from "../../../json/diff.ts";
import type { Bundle, Exchange, Hashed } from "../bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../commitments.ts";
import { showsChange } from "../explain/headline.ts";
import { hashHolds, soleExchange } from "../model.ts";
import type { VerifiedCase } from "../verify.ts";
import { addableMembers } from "./complete.ts";
import { standingExchanges } from "./merge.ts";

export interface PartCheck {
  caseId: string;
  /** `UNANCHORED`: the part is in the bundle, but no trusted root shows that this bundle is the final one. */
  decision: "INCLUDED" | "REJECTED" | "UNANCHORED";
  /** How many of the part's records belong to this case. */
  records: number;
  problems: string[];
}

/** `parts` may hold other cases too. It shows inclusion, and says nothing on whether the case passes. */
export function checkOwnPart(parts: readonly Bundle[], verified: VerifiedCase): PartCheck {
  const { context, findings, result } = verified;
  const { model, targetCase } = context;
  const idOf = ({ node }: Hashed): string => node.get(model.names.event_id)?.string ?? "";
  const all = parts.flatMap(({ events }) => events);
  const events = all.filter(({ node }) => node.get("case_id")?.string === targetCase);
  const [ours, known] = [new Set(events.map(idOf)), new Set(all.map(idOf))];
  const exchanges = parts
    .flatMap(standingExchanges)
    .filter(({ eventId = "" }) => ours.has(eventId) || (!known.has(eventId) && model.byId.has(eventId)));
  const digests = new Set(events.map(({ node }) => node.get("receipt_sha256")?.string));
  const receipts = parts.flatMap((part) => part.receipts).filter(({ hash }) => digests.has(hash));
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
    ...events.flatMap((event) => eventProblems(event, idOf(event), verified)),
    ...exchanges.flatMap((exchange) => exchangeProblems(exchange, verified)),
    ...receipts
      .filter(({ hash }) => !context.receiptsByHash.has(hash))
      .map(({ input, path }) => `Your receipt in ${input} at ${path} is not in the bundle.`),
    ...altered.map(({ message }) => message),
  ];
  return {
    caseId: result.subject,
    decision: problems.length > 0 ? "REJECTED" : result.anchored ? "INCLUDED" : "UNANCHORED",
    records,
    problems,
  };
}

function eventProblems({ node }: Hashed, id: string, { context: { model } }: VerifiedCase): string[] {
  const [sealed, twin] = model.byId.get(id) ?? [];
  if (!sealed || twin)
    return [`Your event ${quote(id)} is ${twin ? "in the bundle more than once" : "not in the bundle"}.`];
  const addable = addableMembers(model.names);
  const changed = [...differences(node, sealed.node)]
    .map(({ path }) => String(path[0]))
    .filter((name) => !UNCOMMITTED_EVENT_FIELDS.has(name) && !(addable.includes(name) && !node.get(name)));
  if (!hashHolds(sealed)) changed.push("event_hash");
  return changed.length > 0
    ? [`Your event ${quote(id)} differs in ${listOf([...new Set(changed)].map(quote))}.`]
    : [];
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
