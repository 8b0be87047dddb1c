// Merges the parts that several organizations recorded into one draft for each case. If two parts
// disagree, that is an input error: neither version is chosen.
import { groupBy, unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { listOf, quote } from "../base/text.ts";
import type { Bundle, Exchange, Hashed } from "../evidence/case/read/bundle.ts";
import { differences } from "../json/diff.ts";
import type { FieldNames } from "../trust/profile/profile.ts";

const CONFLICTS_LISTED = 10;

/** What one part contributes to one case. */
interface Share {
  part: Bundle;
  events: Hashed[];
  exchanges: Exchange[];
  receipts: Hashed[];
}

/** By event id or receipt digest: the cases whose events refer to it. */
type Uses = Map<string, Set<string>>;

export interface Merged {
  draft: Bundle;
  /** It came whole as one draft document, which sealing leaves as it is. */
  isWhole: boolean;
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
  const conflicts: string[] = [];
  for (const { part, ownUses, ownCases } of placed) {
    const homeOf = (key: string, record: Hashed): Share | undefined => {
      const [caseId, rival] =
        ownUses.get(key) ?? allUses.get(key) ?? (ownCases.size > 0 ? ownCases : allCases);
      if (caseId !== undefined && rival === undefined) return shareOf(caseId, part);
      conflicts.push(`it cannot be told which case ${record.input} at ${record.path} belongs to`);
      return undefined;
    };
    for (const exchange of latestExchanges(part))
      homeOf(`event ${exchange.eventId}`, exchange)?.exchanges.push(exchange);
    for (const receipt of part.receipts) homeOf(`receipt ${receipt.hash}`, receipt)?.receipts.push(receipt);
  }
  const merged = [...cases].map(([caseId, shares]) =>
    mergeShares(caseId, [...shares.values()], names, conflicts),
  );
  if (conflicts.length > 0)
    throw new InputError(
      `The parts conflict, so nothing was sealed: ${listOf(conflicts, CONFLICTS_LISTED)}.`,
    );
  return merged;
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

/** In a log, a later exchange for an event replaces an earlier one that has the same task id, or none. */
export function latestExchanges({ document, exchanges }: Bundle): Exchange[] {
  if (document) return exchanges;
  const latest = new Map<string, Exchange>();
  for (const exchange of exchanges) {
    const taskId = exchange.node.get("a2a_task_response")?.get("id")?.string;
    latest.delete(JSON.stringify([exchange.eventId, undefined]));
    latest.set(JSON.stringify([exchange.eventId, taskId]), exchange);
  }
  return [...latest.values()];
}

function mergeShares(
  caseId: string,
  shares: readonly Share[],
  names: FieldNames,
  conflicts: string[],
): Merged {
  const [first, another] = shares.filter(
    ({ part, events }) => events.length > 0 || part.document?.get("events"),
  );
  const isWhole =
    !another &&
    first?.part.document !== undefined &&
    first.events.every(({ node }) => node.get(names.sequence));
  const agreed = <R extends Hashed>(
    records: R[],
    keyOf: (record: R) => string | undefined,
    noun: string,
  ): R[] =>
    isWhole
      ? records
      : [...groupBy(records, (record) => keyOf(record) ?? record).values()].map(([record, ...others]) => {
          const rival = others.find(({ hash }) => hash !== record.hash);
          if (!rival) return record;
          const what = `${noun} ${quote(keyOf(record) ?? "")} of case ${quote(caseId)}`;
          conflicts.push(describeConflict(what, record, rival));
          return record;
        });
  const draft: Bundle = {
    inputs: unique(shares.flatMap(({ part }) => part.inputs)) as Bundle["inputs"],
    document: another ? undefined : first?.part.document,
    events: agreed(
      shares.flatMap(({ events }) => events),
      (event) => idOf(event, names),
      "the event",
    ),
    exchanges: agreed(
      shares.flatMap(({ exchanges }) => exchanges),
      ({ eventId }) => eventId,
      "the exchange for",
    ),
    receipts: agreed(
      shares.flatMap(({ receipts }) => receipts),
      ({ hash }) => hash,
      "the receipt",
    ),
    majorityCaseId: caseId,
  };
  return { draft, isWhole };
}

function describeConflict(what: string, one: Hashed, other: Hashed): string {
  const [difference] = differences(one.node, other.node);
  return `${what} differs in ${quote(difference?.path.join(".") ?? "")} between ${one.input} at ${one.path} and ${other.input} at ${other.path}`;
}
