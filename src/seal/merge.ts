// Merges the parts that several organizations recorded into one draft for each case. Where two parts
// conflict, neither version is chosen, and that case is not sealed.

import { readMessage } from "../a2a/objects.ts";
import { eventOfStep, statedStep } from "../a2a/step.ts";
import { addTo, groupBy, unique } from "../base/collections.ts";
import { quote } from "../base/text.ts";
import type { Bundle, Hashed } from "../core/format/bundle.ts";
import type { CaseModel } from "../core/format/model.ts";
import type { FieldNames } from "../core/rules/profile/profile.ts";
import { type Copy, contentOf, latestCopies } from "../evidence/case/index.ts";
import { eventWith } from "./draft.ts";
import { type Remarks, reconcileEvent, reconcileExchange } from "./reconcile.ts";

/** What one part contributes to one case. */
interface Share {
  part: Bundle;
  events: Hashed[];
  exchanges: Copy[];
  receipts: Hashed[];
}

/** By event id or receipt digest: the cases whose events refer to it. */
type Uses = Map<string, Set<string>>;

export interface Merged extends Remarks {
  draft: Bundle;
  /** It came whole as one draft document, which sealing leaves as it is. */
  isWhole: boolean;
  /** The sealed edition that it extends. */
  earlier?: CaseModel;
}

export function mergeParts(parts: readonly Bundle[], names: FieldNames): Merged[] {
  const cases = new Map<string, Map<Bundle, Share>>();
  const shareOf = (caseId: string, part: Bundle): Share => {
    const shares = cases.get(caseId) ?? new Map<Bundle, Share>();
    const share = shares.get(part) ?? { part, events: [], exchanges: [], receipts: [] };
    cases.set(caseId, shares.set(part, share));
    return share;
  };
  const allUses: Uses = new Map();
  const placed = parts.map((part) => {
    const [ownUses, ownCases]: [Uses, Set<string>] = [new Map(), new Set()];
    const stated = statedCase(part, parts.length, names);
    if (stated !== undefined) {
      shareOf(stated, part);
      ownCases.add(stated);
    }
    for (const event of part.events) {
      const caseId = stated ?? event.node.get("case_id")?.string ?? "";
      shareOf(caseId, part).events.push(event);
      ownCases.add(caseId);
      for (const key of [
        `event ${idOf(event, names)}`,
        `receipt ${event.node.get("receipt_sha256")?.string}`,
      ])
        for (const uses of [ownUses, allUses])
          uses.set(key, (uses.get(key) ?? new Set<string>()).add(caseId));
    }
    return { part, ownUses, ownCases };
  });
  const allCases = new Set(cases.keys());
  const doubts = new Map<string, string[]>();
  for (const { part, ownUses, ownCases } of placed) {
    const homeOf = (key: string, record: Hashed, stated?: string): Share | undefined => {
      const users = ownUses.get(key) ?? allUses.get(key);
      const candidates = users ?? (ownCases.size > 0 ? ownCases : allCases);
      const [caseId, rival] = candidates;
      // What an exchange says of its own case places it where no event does, or events of several cases do.
      if (stated !== undefined && (users ? users.has(stated) : !part.document)) return shareOf(stated, part);
      if (caseId !== undefined && rival === undefined) return shareOf(caseId, part);
      for (const candidate of candidates)
        addTo(doubts, candidate, `it cannot be told which case ${record.input} at ${record.path} belongs to`);
      return undefined;
    };
    for (const copy of latestCopies(part))
      homeOf(`event ${copy.eventId}`, copy, contentOf(copy.node).caseId)?.exchanges.push(copy);
    for (const receipt of part.receipts) homeOf(`receipt ${receipt.hash}`, receipt)?.receipts.push(receipt);
  }
  return [...cases].map(([caseId, shares]) =>
    mergeShares([...shares.values()], names, { caseId, conflicts: doubts.get(caseId) ?? [], warnings: [] }),
  );
}

/** A draft document is one case even if it holds another's event: that is for the verifier to find. */
function statedCase(
  { document, events, majorityCaseId }: Bundle,
  partCount: number,
  names: FieldNames,
): string | undefined {
  if (!document?.get("events")) return undefined;
  const isFinished = partCount === 1 && events.every(({ node }) => node.get(names.sequence));
  return document.get("case_id")?.string ?? (isFinished ? (majorityCaseId ?? "") : undefined);
}

function idOf({ node }: Hashed, names: FieldNames): string | undefined {
  return node.get(names.event_id)?.string;
}

/** A recorder copies an event from its message, so the message can make up for a line that was lost. */
function restoredEvent(copy: Copy, remarks: Remarks): Hashed | undefined {
  const { node, input, path, eventId } = copy;
  const step = statedStep(readMessage(contentOf(node).message));
  if (!step || step.event_id !== eventId) return undefined;
  remarks.warnings.push(
    `No part has the event ${quote(eventId)}, so it was taken from the metadata of its message in ${input} at ${path}.`,
  );
  return eventWith(eventOfStep(step, node.get("agent")?.string), copy);
}

function mergeShares(shares: readonly Share[], names: FieldNames, remarks: Remarks): Merged {
  const [first, another] = shares.filter(
    ({ part, events }) => events.length > 0 || part.document?.get("events"),
  );
  const events = shares.flatMap((share) => share.events);
  const known = new Set(events.map((event) => idOf(event, names)));
  const restored = shares
    .flatMap(({ part, exchanges }) => (part.document ? [] : exchanges))
    .flatMap((exchange) => (known.has(exchange.eventId) ? [] : (restoredEvent(exchange, remarks) ?? [])));
  if (!first && restored.length === 0)
    remarks.conflicts.push(
      `no part has an event of the case that ${shares[0]?.exchanges[0]?.input} at ${shares[0]?.exchanges[0]?.path} names`,
    );
  const isWhole =
    !another &&
    restored.length === 0 &&
    first?.part.document !== undefined &&
    first.events.every(({ node }) => node.get(names.sequence));
  const agreed = <R extends Hashed, Sealed>(
    records: R[],
    keyOf: (record: R) => string | undefined,
    reconcile: (copies: [R, ...R[]]) => Sealed,
  ): (R | Sealed)[] =>
    isWhole ? records : [...groupBy(records, (record) => keyOf(record) ?? record).values()].map(reconcile);
  const draft: Bundle = {
    inputs: unique(shares.flatMap(({ part }) => part.inputs)) as Bundle["inputs"],
    document: another ? undefined : first?.part.document,
    events: agreed(
      [...events, ...restored],
      (event) => idOf(event, names),
      (copies) => reconcileEvent(copies, names, remarks),
    ),
    exchanges: agreed(
      shares.flatMap(({ exchanges }) => exchanges),
      ({ eventId }) => eventId,
      (copies) => reconcileExchange(copies, remarks),
    ),
    receipts: agreed(
      shares.flatMap(({ receipts }) => receipts),
      ({ hash }) => hash,
      ([receipt]) => receipt,
    ),
    majorityCaseId: remarks.caseId,
  };
  return { ...remarks, draft, isWhole };
}
