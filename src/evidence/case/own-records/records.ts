// One party's own records, sorted by case once, so that a quarter's log can be compared with each of its cases.

import { readMessage } from "../../../a2a/objects.ts";
import { statedStep } from "../../../a2a/step.ts";
import { addTo, groupBy, isDefined, sortedUnique } from "../../../base/collections.ts";
import type { Bundle, Exchange, Hashed, Located } from "../../../core/format/bundle.ts";
import { readExchange } from "../../../core/format/exchange.ts";
import { organizationIn } from "../../../core/format/party.ts";
import type { FieldNames } from "../../../core/rules/profile/profile.ts";
import type { JsonNode } from "../../../json/node.ts";
import { parseJson } from "../../../json/read.ts";
import { objectOf, writeJson } from "../../../json/write.ts";
import { type Copy, contentOf, latestCopies } from "./copies.ts";

/** All that the records hold of one event. */
export interface OwnEvent {
  /** There are several if its message was sent again, or the party was at both ends of the call. */
  lines: Hashed[];
  copies: Copy[];
}

export interface Share {
  /** By event id. */
  events: Map<string, OwnEvent>;
  receipts: Hashed[];
}

export interface SortedRecords {
  /** By case id. */
  cases: ReadonlyMap<string, Share>;
  /** The records whose case cannot be told. Exchanges are by event id. */
  unplaced: { events: Hashed[]; exchanges: Map<string | undefined, Copy[]>; receipts: Hashed[] };
}

export class OwnRecords {
  readonly parts: readonly Bundle[];
  readonly #sorted = new Map<string, SortedRecords>();
  readonly #unanswered: Map<string | undefined, Located[]>;

  /** `parts` are logs or drafts, of any number of cases. */
  constructor(parts: readonly Bundle[]) {
    this.parts = parts;
    const requests = parts.flatMap((part) => part.unanswered ?? []);
    this.#unanswered = groupBy(requests, ({ node }) => node.get("case_id")?.string);
  }

  /** The lines of the case's requests whose answers the records lack. They are no records that could be omitted. */
  unansweredIn(caseId: string | undefined): readonly Located[] {
    return this.#unanswered.get(caseId) ?? [];
  }

  /** The organizations that its events name. */
  organizations(): string[] {
    const events = this.parts.flatMap((part) => part.events);
    return sortedUnique(events.map(({ node }) => organizationIn(node)).filter(isDefined));
  }

  /** Sorted once for each name that a profile gives to the event id. */
  sorted({ event_id: idField }: FieldNames): SortedRecords {
    const sorted = this.#sorted.get(idField) ?? sortByCase(this.parts, idField);
    this.#sorted.set(idField, sorted);
    return sorted;
  }
}

/** What the party states of the event: its lines or, if they were lost, the metadata of its message. */
export function statementsOf(
  { lines, copies }: { lines: Hashed[]; copies: Pick<Copy, "node" | "eventId">[] },
  names: FieldNames,
): JsonNode[] {
  if (lines.length > 0) return lines.map(({ node }) => node);
  return copies.flatMap(({ node, eventId }) => {
    const step = statedStep(readMessage(contentOf(node).message));
    if (!step || step.event_id !== eventId) return [];
    const event = objectOf({
      [names.event_id]: step.event_id,
      case_id: step.case_id,
      [names.event_type]: step.event_type,
      [names.predecessor_event_ids]: step.predecessor_event_ids,
    });
    return parseJson(writeJson(event));
  });
}

/** By `keyOf`: the cases whose events have that id, task or receipt. */
type Uses = Map<string, Set<string>>;

function keyOf(...words: (string | undefined)[]): string {
  return JSON.stringify(words);
}

function sortByCase(parts: readonly Bundle[], idField: string): SortedRecords {
  const cases = new Map<string, Share>();
  const unplaced: SortedRecords["unplaced"] = { events: [], exchanges: new Map(), receipts: [] };
  const shareOf = (caseId: string): Share => {
    const share = cases.get(caseId) ?? { events: new Map(), receipts: [] };
    cases.set(caseId, share);
    return share;
  };
  const eventOf = (caseId: string, id: string): OwnEvent => {
    const { events } = shareOf(caseId);
    const own = events.get(id) ?? { lines: [], copies: [] };
    events.set(id, own);
    return own;
  };
  const allUses: Uses = new Map();
  const placed = parts.map((part) => {
    const ownUses: Uses = new Map();
    for (const event of part.events) {
      const [caseId, id = "", task, receipt] = ["case_id", idField, "a2a_task_id", "receipt_sha256"].map(
        (name) => event.node.get(name)?.string,
      );
      if (caseId === undefined) {
        unplaced.events.push(event);
        continue;
      }
      eventOf(caseId, id).lines.push(event);
      const use = (key: string): void => {
        for (const uses of [ownUses, allUses])
          uses.set(key, (uses.get(key) ?? new Set<string>()).add(caseId));
      };
      use(keyOf("event", id));
      if (task) use(keyOf("event", id, task));
      if (receipt) use(keyOf("receipt", receipt));
    }
    return { part, usersOf: (key: string) => ownUses.get(key) ?? allUses.get(key) };
  });
  for (const { part, usersOf } of placed) {
    // An event id is unique only within its case, so an exchange may need its message or its task to place it.
    const caseOf = ({ node, eventId }: Exchange): string | undefined => {
      if (eventId === undefined) return undefined;
      const users = usersOf(keyOf("event", eventId));
      const taskId = readExchange(node).taskId?.node.string;
      return soleIn(users) ?? contentOf(node).caseId ?? soleIn(usersOf(keyOf("event", eventId, taskId)));
    };
    for (const [caseId, exchanges] of groupBy(part.exchanges, caseOf))
      for (const copy of latestCopies({ ...part, exchanges })) {
        if (caseId === undefined) addTo(unplaced.exchanges, copy.eventId, copy);
        else eventOf(caseId, copy.eventId as string).copies.push(copy);
      }
    for (const receipt of part.receipts) {
      const users = usersOf(keyOf("receipt", receipt.hash));
      if (!users) unplaced.receipts.push(receipt);
      for (const caseId of users ?? []) shareOf(caseId).receipts.push(receipt);
    }
  }
  return { cases, unplaced };
}

function soleIn(cases: ReadonlySet<string> | undefined): string | undefined {
  const [only, another] = cases ?? [];
  return another === undefined ? only : undefined;
}
