// Fills in what a recorder cannot know or need not repeat. Nothing that is present is changed.

import { addTo, groupBy } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { compareCodePoints, listOf, quote } from "../base/text.ts";
import type { Bundle, Hashed } from "../core/format/bundle.ts";
import { type EventFields, readEventFields } from "../core/format/event.ts";
import { readExchange } from "../core/format/exchange.ts";
import type { CaseModel } from "../core/format/model.ts";
import { RUNTIME_IDS } from "../core/format/remarks.ts";
import type { FieldNames } from "../core/rules/profile/profile.ts";
import { digestOf } from "../crypto/digest.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, membersOf } from "../json/write.ts";
import { eventWith } from "./draft.ts";

type Positioned = Omit<EventFields, "sequence"> & { record: Hashed; sequence: bigint | undefined };

/** The events come out in leaf order, so that the bundle does not depend on the order of the parts. */
export function completeDraft(draft: Bundle, names: FieldNames, earlier?: CaseModel): Bundle {
  const exchangesById = groupBy(draft.exchanges, ({ eventId }) => eventId);
  const events = withSequences(draft.events, names)
    .sort((a, b) => Number((a.sequence ?? 0n) - (b.sequence ?? 0n)) || compareCodePoints(a.id, b.id))
    .map(({ record, id, sequence }) => {
      if (earlier?.byId.has(id)) return { id, event: record };
      const members = membersOf(record.node);
      const found = {
        [names.sequence]: parseJson(String(sequence)),
        ...bindingsOf(record.node, exchangesById.get(id)?.[0].node),
      };
      for (const [name, value] of Object.entries(found))
        if (value !== undefined && !record.node.get(name)) members.set(name, value);
      return { id, event: eventWith(members, record) };
    });
  const position = new Map<string | undefined, number>(events.map(({ id }, index) => [id, index]));
  const exchanges = [...draft.exchanges].sort(
    (a, b) => (position.get(a.eventId) ?? -1) - (position.get(b.eventId) ?? -1),
  );
  return { ...draft, events: events.map(({ event }) => event), exchanges };
}

function bindingsOf(event: JsonNode, exchange: JsonNode | undefined): Record<string, JsonValue | undefined> {
  const content = exchange && readExchange(exchange);
  const payload = event.member("payload") ?? content?.data?.node;
  return {
    ...Object.fromEntries(RUNTIME_IDS.map(({ field, inExchange }) => [field, content?.[inExchange]?.node])),
    payload_sha256: payload && digestOf(payload),
  };
}

/** An event without a sequence comes one after the latest of its predecessors. */
function withSequences(records: readonly Hashed[], names: FieldNames): Positioned[] {
  const events = records.map((record): Positioned => {
    const { sequence, ...fields } = readEventFields(record, names, { absentSequence: 0 });
    return { ...fields, record, sequence: record.node.get(names.sequence) ? BigInt(sequence) : undefined };
  });
  const byId = new Map(events.map((event) => [event.id, event]));
  const predecessorsOf = (event: Positioned): Positioned[] =>
    event.predecessorIds.flatMap((id) => byId.get(id) ?? []);
  const open = events.filter(({ sequence }) => sequence === undefined);
  const followers = new Map<Positioned, Positioned[]>();
  const waitingFor = new Map<Positioned, Set<Positioned>>();
  for (const event of open) {
    const unplaced = new Set(predecessorsOf(event).filter(({ sequence }) => sequence === undefined));
    waitingFor.set(event, unplaced);
    for (const before of unplaced) addTo(followers, before, event);
  }
  // The loop also visits the events that become ready during it.
  const ready = open.filter((event) => waitingFor.get(event)?.size === 0);
  for (const event of ready) {
    event.sequence = 1n;
    for (const { sequence = 0n } of predecessorsOf(event))
      if (sequence >= event.sequence) event.sequence = sequence + 1n;
    for (const follower of followers.get(event) ?? []) {
      const awaited = waitingFor.get(follower);
      if (awaited?.delete(event) && awaited.size === 0) ready.push(follower);
    }
  }
  const stuck = open.filter(({ sequence }) => sequence === undefined);
  if (stuck[0]) {
    throw new InputError(
      `No sequence can be derived for ${listOf(stuck.map(({ id }) => quote(id)))}: their predecessors run in a circle.`,
      stuck[0].record.input,
    );
  }
  return events;
}
