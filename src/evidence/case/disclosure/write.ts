import { holdsSecret } from "../../../a2a/secrets.ts";
import { InputError } from "../../../base/input-error.ts";
import { quote } from "../../../base/text.ts";
import { edgeHashesHold } from "../../../core/checks/hashes.ts";
import { ENVELOPE_FIELDS, UNCOMMITTED_EVENT_FIELDS } from "../../../core/format/commitments.ts";
import { proofOf } from "../../../core/format/merkle.ts";
import { type CaseEvent, hashHolds, soleExchange } from "../../../core/format/model.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type JsonValue, objectOf, writeJson } from "../../../json/write.ts";
import { eventAt, linkAt } from "../elements.ts";
import type { VerifiedCase } from "../result.ts";
import { DISCLOSURE_FORMAT, WITH_EXCHANGES } from "./read.ts";

/** Random text of this length can hold 128 bits. */
const SHORTEST_SALT = 22;

export interface DisclosureChoice {
  /** Of the events and links to reveal. */
  keys: readonly string[];
  /** Of those events that are to carry their exchange. */
  withExchange?: readonly string[];
}

export interface WrittenDisclosure {
  bytes: Uint8Array<ArrayBuffer>;
  holdsCredentials: boolean;
  /** The hidden events without a salt. One is `exposed` if its own hash is in the file, so that it can be guessed alone. */
  guessable: { event: CaseEvent; isExposed: boolean }[];
  /** The disclosed events that hold a digest of content that stays hidden. No salt protects that. */
  withBareDigest: CaseEvent[];
}

/** The event's exchange, if the event commits to it, so that the receiver can check it. */
export function disclosableExchange(event: CaseEvent): JsonNode | undefined {
  const exchange = soleExchange(event);
  return exchange && event.node.get("envelope_commitment")?.is(exchange.hash) ? exchange.node : undefined;
}

export function writeDisclosure(
  { context: { model }, result }: VerifiedCase,
  { keys, withExchange = [] }: DisclosureChoice,
): WrittenDisclosure {
  const events = keys.flatMap((key) => eventAt(model, key) ?? []).sort((a, b) => a.leafIndex - b.leafIndex);
  const links = keys.flatMap((key) => linkAt(model, key) ?? []);
  const unsound =
    events.find((event) => !hashHolds(event)) ??
    links.find(({ from, to }) => !from || !edgeHashesHold(to))?.to;
  if (unsound)
    throw new InputError(
      `The event ${quote(unsound.id)} or one of its links does not give its recorded hash, so no proof would hold for it.`,
    );
  const exchanges = new Map(
    events.filter(({ key }) => withExchange.includes(key)).map((event) => [event, exchangeOf(event)]),
  );
  const revealed = new Set(links.flatMap(({ from, to }) => [from?.recordedHash, to.recordedHash]));
  const proofAt = (leaf: number): JsonValue =>
    proofOf(model.tree, leaf).map((step) => {
      revealed.add(step.hash);
      return objectOf({ ...step });
    });
  const document = objectOf({
    format: exchanges.size > 0 ? WITH_EXCHANGES : DISCLOSURE_FORMAT,
    case_id: result.subject,
    case_merkle_root: model.tree.root,
    events: events.map((event) => {
      const exchange = exchanges.get(event);
      return objectOf({
        event: membersWhere(event.node, (name) => !UNCOMMITTED_EVENT_FIELDS.has(name)),
        ...(exchange && { exchange: membersWhere(exchange, (name) => ENVELOPE_FIELDS.includes(name)) }),
        proof: proofAt(event.leafIndex),
      });
    }),
    links: links.map(({ from, to, hash }) =>
      objectOf({
        predecessor_event_hash: from?.recordedHash ?? "",
        current_event_hash: to.recordedHash,
        proof: proofAt(model.tree.leaves.indexOf(hash, model.events.length)),
      }),
    ),
  });
  const shown = new Set(events);
  return {
    bytes: writeJson(document),
    holdsCredentials: [...events.map(({ node }) => node), ...exchanges.values()].some((node) =>
      holdsSecret(node),
    ),
    guessable: model.events
      .filter((event) => !shown.has(event) && (event.node.get("salt")?.string?.length ?? 0) < SHORTEST_SALT)
      .map((event) => ({ event, isExposed: revealed.has(event.recordedHash) })),
    withBareDigest: events.filter(
      (event) => event.node.get("payload_sha256") && !event.node.member("payload") && !exchanges.has(event),
    ),
  };
}

function exchangeOf(event: CaseEvent): JsonNode {
  const exchange = disclosableExchange(event);
  if (exchange) return exchange;
  throw new InputError(
    `The event ${quote(event.id)} does not commit to its exchange, so nobody could check that.`,
  );
}

function membersWhere(node: JsonNode, isKept: (name: string) => boolean): JsonValue {
  return new Map(node.entries().filter(([name]) => isKept(name)));
}
