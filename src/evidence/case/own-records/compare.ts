// The one comparison of a party's own records with a sealed case. It serves a confirmation, the check of one's
// own part, and a reviewer who holds a party's log.

import { groupBy, isDefined, sortedUnique } from "../../../base/collections.ts";
import { comparableText, quote } from "../../../base/text.ts";
import { millisecondsOf } from "../../../base/time.ts";
import type { NamedRecord, Statement } from "../../../core/anchors/confirmation.ts";
import type { Context } from "../../../core/context.ts";
import type { Exchange, Located } from "../../../core/format/bundle.ts";
import { anchoredExchange } from "../../../core/format/contents.ts";
import { type CaseEvent, soleExchange } from "../../../core/format/model.ts";
import { organizationIn, partiesOf, providerIn } from "../../../core/format/party.ts";
import { RUNTIME_IDS } from "../../../core/format/remarks.ts";
import type { JsonNode } from "../../../json/node.ts";
import { compareExchange, isSameAnswer } from "./compare-exchange.ts";
import { compareMembers } from "./compare-members.ts";
import { type Copy, contentOf, requestIn } from "./copies.ts";
import type { Difference, Remark } from "./difference.ts";
import { notRepeatedAt } from "./exchange-differences.ts";
import { type OwnEvent, type OwnRecords, statementsOf } from "./records.ts";

export type SealedCase = Pick<Context, "model" | "trusted" | "targetCase">;

export interface Comparison {
  statement: Statement;
  /** The cause of each dissent, and of each event of the party's that is not confirmed. */
  differences: Difference[];
  /** False if the records hold nothing of this case. */
  holdsCase: boolean;
  /** The other names that the case's events are under. One of them may be a variant of the party's own. */
  otherParties: string[];
}

/** The party, and what its records hold of the case as a whole. */
interface Side {
  party: string | undefined;
  holdsCase: boolean;
  /** Some line of the case names the party as its `organization`. */
  namesItself: boolean;
  /** By event id: the requests whose answers the records lack. */
  unanswered: ReadonlyMap<string | undefined, readonly Located[]>;
}

const NOTHING: OwnEvent = { lines: [], copies: [] };

/** Without `name`, events that are in the party's name and not in its records cannot be found. */
export function compareWithOwnRecords(
  records: OwnRecords,
  name: string | undefined,
  context: SealedCase,
): Comparison {
  const { model, targetCase } = context;
  const { cases, unplaced } = records.sorted(model.names);
  const share = targetCase === undefined ? undefined : cases.get(targetCase);
  const events = share?.events ?? new Map<string, OwnEvent>();
  const party = name === undefined ? undefined : comparableText(name);
  const lines = [...events.values()].flatMap((own) => own.lines);
  const side = {
    party,
    holdsCase: share !== undefined,
    namesItself: lines.some(({ node }) => organizationIn(node) === party),
    unanswered: groupBy(records.unansweredIn(targetCase), ({ node }) => node.get("event")?.string),
  };
  const statement: Statement = { confirmed: [], disowned: [], omitted: [], later: [] };
  const differences: Difference[] = [];
  // An edition cannot change a task that was sealed unfinished, so its outcome comes as a new event that rests on it.
  const isContinued = (sealed: CaseEvent): boolean =>
    model.links.some(
      ({ from, to }) =>
        from === sealed && to.type === sealed.type && to.edition > sealed.edition && events.has(to.id),
    );
  for (const sealed of model.events) {
    const loose = unplaced.exchanges.get(sealed.id);
    const remarks = remarksOn(sealed, events.get(sealed.id), loose, side, context);
    if (!remarks) continue;
    const has = (kind: Remark["kind"]): boolean => remarks.some((remark) => remark.kind === kind);
    if (has("disowned")) statement.disowned.push(sealed.recordedHash);
    else if (has("later") && !isContinued(sealed))
      statement.later.push({ eventId: sealed.id, eventType: sealed.type });
    else if (!has("unvouched") && !has("unseen")) statement.confirmed.push(sealed.recordedHash);
    for (const remark of remarks) differences.push({ ...remark, eventId: sealed.id, sealed });
  }
  const unsealed = [...events].filter(([id]) => !model.byId.has(id));
  const lastSealed = unsealed.length > 0 ? lastTimeIn(context) : undefined;
  for (const [eventId, own] of unsealed) {
    const stated = statementsOf(own, model.names);
    const times = [timesOf(stated, []), timesOf([], own.copies)].find(({ length }) => length > 0);
    const isLater = lastSealed !== undefined && times?.every((time) => time > lastSealed);
    const kind = isLater ? "later" : "omitted";
    const record: NamedRecord = { eventId, eventType: stated[0]?.get(model.names.event_type)?.string ?? "" };
    statement[kind].push(record);
    const when = isLater ? ", and is dated after every sealed event" : "";
    for (const what of [own.lines.length > 0 && "event", own.copies.length > 0 && "exchange for"]) {
      const message = `Your ${what} ${quote(eventId)} is not in the bundle${when}.`;
      if (what) differences.push({ kind, eventId, sealed: undefined, message });
    }
  }
  const parties = sortedUnique(model.events.flatMap((event) => partiesOf(context, event)));
  return {
    statement,
    differences,
    holdsCase: side.holdsCase,
    otherParties: parties.filter((other) => other !== party),
  };
}

/** Undefined for an event that is no concern of the party's. `unplaced` have its id, and might be of any case. */
function remarksOn(
  sealed: CaseEvent,
  own: OwnEvent = NOTHING,
  unplaced: readonly Copy[] = [],
  side: Side,
  context: SealedCase,
): Remark[] | undefined {
  const { model } = context;
  const id = quote(sealed.id);
  const exchange = soleExchange(sealed);
  const parties = partiesOf(context, sealed);
  const isInOwnName = side.party !== undefined && parties.includes(side.party);
  const mayBeOwn = own.copies.length === 0 && sealed.exchanges.length > 0 ? unplaced : [];
  const candidates = mayBeOwn.filter((copy) => exchange && isSameAnswer(copy, exchange));
  const isSeen = [...own.copies, ...candidates].some((copy) => exchange && isSameAnswer(copy, exchange));
  const onRequest = isInOwnName && !isSeen ? remarksOnRequest(sealed, own, side, context) : undefined;
  if (onRequest) return onRequest;
  if (own === NOTHING && candidates.length === 0) {
    if (!isInOwnName) return undefined;
    const message = `The event ${id} (${quote(sealed.type)}) is sealed in your name, and is not in your records.`;
    // Anybody can call an agent while its recorder is not running.
    const mayBeUnrecorded = !side.holdsCase && anchoredExchange(context, sealed);
    return [{ kind: mayBeUnrecorded ? "unvouched" : "disowned", message }];
  }
  if (model.byId.get(sealed.id)?.length !== 1)
    return [{ kind: "disowned", message: `Your event ${id} is in the bundle more than once.` }];

  const stated = statementsOf(own, model.names);
  const copies = [...own.copies, ...candidates];
  const knowsExchange = copies.length > 0 || stated.some((line) => commitsTo(line, exchange));
  const isAnothers = parties.length > 0 && !isInOwnName;
  const isCall = knowsExchange || mayBeOwn.length > 0 || (exchange && standsForCall(stated, isAnothers));
  const remarks = compareMembers(sealed, stated, Boolean(isCall), model.names).filter(
    // With no line of its own, the party has stated next to nothing, and every other member would be named.
    ({ kind }) => own.lines.length > 0 || (kind !== "added" && kind !== "harmless"),
  );
  const add = (kind: Remark["kind"], message: string): void => void remarks.push({ kind, message });
  if (copies.length > 0) remarks.push(...compareExchange(sealed, copies, isInOwnName));
  if (candidates.length > 0)
    add(
      "unseen",
      `Your exchange for ${id} does not say which case it is of, so it cannot vouch for this one.`,
    );
  if (sealed.exchanges.length > 0 && !knowsExchange)
    add(
      isCall ? "unvouched" : "disowned",
      `Your event ${id} is bound to an exchange that is not in your part.`,
    );
  else if (exchange && !anchoredExchange(context, sealed))
    add("unvouched", `Your exchange for ${id} is in the bundle, but the root does not cover it.`);
  if (isInOwnName && isRecordedAsAnothers(stated, copies, side))
    add("unvouched", `The event ${id} is sealed in your name, and your records do not give it as yours.`);
  return remarks;
}

/** The party saw the call come, and cannot know what became of it. Undefined if its records hold no such request. */
function remarksOnRequest(
  sealed: CaseEvent,
  { lines }: OwnEvent,
  side: Side,
  { model }: SealedCase,
): Remark[] | undefined {
  const exchange = soleExchange(sealed);
  const request = (side.unanswered.get(sealed.id) ?? [])
    .map(requestIn)
    .find((one) => one && exchange && !notRepeatedAt(exchange.node, one.node));
  if (!request || model.byId.get(sealed.id)?.length !== 1) return undefined;
  const stated = statementsOf({ lines, copies: [request] }, model.names);
  const message = `Your records hold the request for ${quote(sealed.id)} and not its answer, so they cannot vouch for it.`;
  return [
    ...compareMembers(sealed, stated, true, model.names).filter(
      ({ kind }) => kind === "disowned" || kind === "unvouched",
    ),
    { kind: "unseen", message },
  ];
}

function commitsTo(line: JsonNode, exchange: Exchange | undefined): boolean {
  const hash = line.get("envelope_commitment") ?? line.get("a2a_envelope_hash");
  return exchange !== undefined && hash?.is(exchange.hash) === true;
}

/** A line without its exchange: it names a task or a message, or it is a bare note of another party's step. */
function standsForCall(stated: readonly JsonNode[], isAnothers: boolean): boolean {
  return stated.every(
    (line) => RUNTIME_IDS.some(({ field }) => line.get(field)) || (isAnothers && !line.member("payload")),
  );
}

/** A caller logs the other end's answer too, and must not confirm it as its own word. */
function isRecordedAsAnothers(stated: readonly JsonNode[], copies: readonly Copy[], side: Side): boolean {
  const named = [...stated.map(organizationIn), ...copies.map(({ node }) => providerIn(node))];
  return !named.includes(side.party) && (named.some(isDefined) || side.namesItself);
}

function timesOf(events: readonly JsonNode[], exchanges: readonly Exchange[]): number[] {
  return [
    ...events.map((event) => millisecondsOf(event.get("timestamp")?.string)),
    ...exchanges.map(({ node }) => contentOf(node).time),
  ].filter(isDefined);
}

/** An event is dated by its `timestamp`, or else by its Task. */
function lastTimeIn(context: SealedCase): number | undefined {
  let last: number | undefined;
  for (const event of context.model.events) {
    const [time] = timesOf([event.node], [anchoredExchange(context, event)].filter(isDefined));
    if (time !== undefined) last = Math.max(time, last ?? time);
  }
  return last;
}
