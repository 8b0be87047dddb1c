// Whether one party's own records are inside a sealed case, unchanged, and nothing else is there in its name.

import { groupBy, unique } from "../base/collections.ts";
import { quote } from "../base/text.ts";
import { editionsCovered } from "../core/context.ts";
import type { Exchange, Hashed } from "../core/format/bundle.ts";
import { soleExchange } from "../core/format/model.ts";
import { partiesOf } from "../core/format/party.ts";
import {
  compareWithOwnRecords,
  isSameAnswer,
  type OwnRecords,
  showsChange,
  type VerifiedCase,
} from "../evidence/case/index.ts";
import type { PartCheck } from "../report/sealing.ts";

/** `own` may hold other cases too. It shows inclusion, and says nothing on whether the case passes. */
export function checkOwnPart(own: OwnRecords, party: string | undefined, verified: VerifiedCase): PartCheck {
  const { context, findings, result } = verified;
  const { model, targetCase, receiptsByHash } = context;
  const { statement, differences, holdsCase, otherParties } = compareWithOwnRecords(own, party, context);
  const { cases, unplaced } = own.sorted(model.names);
  const share = cases.get(targetCase ?? "");
  // A record that does not say which case it is of is placed by the bundle, if that holds it.
  const sealedReceipts = new Set(model.events.map(({ node }) => node.get("receipt_sha256")?.string));
  const looseReceipts = groupBy(
    unplaced.receipts,
    ({ hash }) => receiptsByHash.has(hash) || sealedReceipts.has(hash),
  );
  const looseExchanges = groupBy([...unplaced.exchanges.values()].flat(), (copy) => {
    const [event] = model.byId.get(copy.eventId ?? "") ?? [];
    const sealed = event && soleExchange(event);
    return sealed !== undefined && isSameAnswer(copy, sealed);
  });
  const receipts = [...(share?.receipts ?? []), ...(looseReceipts.get(true) ?? [])];
  const records = [...(share?.events.values() ?? [])].reduce(
    (sum, { lines, copies }) => sum + lines.length + copies.length,
    receipts.length + (looseExchanges.get(true)?.length ?? 0),
  );
  const lost = describeUnplaced(unplaced.events, looseExchanges.get(false), looseReceipts.get(false));
  const ours = new Set([...statement.confirmed, ...differences.map(({ sealed }) => sealed?.recordedHash)]);
  const ourKeys = new Set(
    model.events.flatMap(({ key, recordedHash }) => (ours.has(recordedHash) ? key : [])),
  );
  const altered = [...findings.values()]
    .flat()
    .filter(
      (finding) =>
        showsChange(finding, context) &&
        (finding.nodes.length === 0 || finding.nodes.some((key) => ourKeys.has(key))),
    );
  const said = groupBy(differences, ({ kind }) => kind === "harmless" || kind === "unseen");
  const messages = (isWarning: boolean): string[] =>
    unique(said.get(isWarning)?.map(({ message }) => message) ?? []);
  const problems = [
    ...(records === 0 ? [`The part holds nothing of case ${quote(result.subject)}.`] : []),
    ...messages(false),
    ...receipts
      .filter(({ hash }) => !receiptsByHash.has(hash))
      .map((receipt) => `Your receipt ${placeOf(receipt)} is not in the bundle.`),
    ...(cases.size > Number(holdsCase) ? [] : lost),
    ...altered.map(({ message }) => message),
  ];
  const isCovered = model.editions.length === editionsCovered(context);
  return {
    caseId: result.subject,
    decision: problems.length > 0 ? "REJECTED" : isCovered ? "INCLUDED" : "UNANCHORED",
    records,
    problems,
    warnings: messages(true),
    unplaced: lost,
    party,
    inYourName: model.events.filter((event) => party && partiesOf(context, event).includes(party)).length,
    otherParties,
  };
}

function placeOf({ input, path }: Hashed): string {
  return `in ${input} at ${path}`;
}

function describeUnplaced(
  events: readonly Hashed[],
  exchanges: readonly Exchange[] = [],
  receipts: readonly Hashed[] = [],
): string[] {
  return [
    ...events.map((event) => `Your event ${placeOf(event)} names no case.`),
    ...exchanges.map((exchange) =>
      exchange.eventId === undefined
        ? `Your exchange ${placeOf(exchange)} names no event.`
        : `Your exchange ${placeOf(exchange)} is for the event ${quote(exchange.eventId)}, which is in neither your part nor the bundle, or is in several cases.`,
    ),
    ...receipts.map(
      (receipt) => `Your receipt ${placeOf(receipt)} is not in the bundle, and no event commits to it.`,
    ),
  ];
}
