// A bundle as read from its file, with the hash of each event, exchange and receipt recomputed.

import { InputError } from "../../base/input-error.ts";
import { finish, type Job } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { compareCodePoints, formatNumber } from "../../base/text.ts";
import { preimageFor } from "../../crypto/digest.ts";
import { sha256Hex, sha256OfEach } from "../../crypto/sha256.ts";
import { canonicalBytes } from "../../json/canonical.ts";
import { spelledAlike } from "../../json/compare.ts";
import type { JsonNode } from "../../json/node.ts";
import { type JsonPath, pointerTo } from "../../json/pointer.ts";
import { readJsonRecords } from "../../json/read.ts";
import { requireFormat } from "../../json/schema.ts";
import { envelopePreimage, eventPreimage } from "./commitments.ts";

export const BUNDLE_FORMAT = "caseverify-bundle/1";

const RECENT_CARDS = 32;

/** A record and where it was found. `path` is a JSON Pointer into the file `input`. */
export interface Located {
  node: JsonNode;
  input: string;
  path: string;
}

export interface Hashed extends Located {
  /** Recomputed from the record. */
  hash: string;
}

export interface Exchange extends Hashed {
  eventId: string | undefined;
  cardDigestDiffers: boolean;
}

/** The records of one file, before any hashing. */
export interface BundleContent {
  /** The top-level object. Undefined if the file is a plain list of records. */
  document: JsonNode | undefined;
  events: Located[];
  exchanges: Located[];
  receipts: Located[];
  /** What a recorder's log says of each call. These lines are no part of a bundle. */
  callLines?: Located[];
  /** Those of the lines that hold a request whose answer the log lacks. */
  unanswered?: Located[];
}

export interface Bundle {
  /** The file that holds the events, then any that hold its exchanges. */
  inputs: [string, ...string[]];
  document: JsonNode | undefined;
  events: Hashed[];
  exchanges: Exchange[];
  receipts: Hashed[];
  /** Of a log. No check reads them: they keep its party from disowning an answer that it could not record. */
  unanswered?: Located[];
  /** The case id that most events state, or else the document's own. It is used to find the bundle's root among those given. */
  majorityCaseId: string | undefined;
}

export function contentOfDocument(document: JsonNode, input: string): BundleContent {
  requireFormat(document, BUNDLE_FORMAT);
  const caseId = document.get("case_id");
  if (caseId && caseId.type !== "string")
    throw new InputError(`/case_id (${caseId.place}) should be a string.`);
  if (caseId) refuseTooLong(caseId.string, caseId, { input, path: "" }, ["case_id"]);
  const listed = (name: string): Located[] => {
    const list = document.get(name);
    if (list && list.type !== "array") throw new InputError(`/${name} (${list.place}) should be a list.`);
    const items = list?.items() ?? [];
    refuseTooMany(items.length, name.replace("a2a_", ""));
    const prefix = `/${name}/`;
    return items.map((node, index) => ({ node, input, path: prefix + index }));
  };
  const content = {
    document,
    events: listed("events"),
    exchanges: listed("a2a_exchanges"),
    receipts: listed("receipts"),
  };
  for (const { node, path } of [...content.events, ...content.exchanges]) {
    if (node.type !== "object") throw new InputError(`${path} (${node.place}) should be an object.`);
  }
  return content;
}

export function refuseTooMany(found: number, what: string): void {
  const limit = what === "events" ? LIMITS.events : what === "links" ? LIMITS.links : LIMITS.otherRecords;
  if (found > limit)
    throw new InputError(`The bundle has more than the limit of ${formatNumber(limit)} ${what}.`);
}

/** Throws if `text` is too long. The other arguments only say where it is, for the message. */
export function refuseTooLong(
  text: string | undefined,
  node: JsonNode,
  record: Omit<Located, "node">,
  path: JsonPath,
): void {
  if (text !== undefined && text.length > LIMITS.identifierLength)
    throw new InputError(
      `${record.path}${pointerTo(path)} (${node.place}) is longer than the limit of ${LIMITS.identifierLength} characters.`,
      record.input,
    );
}

export function* hashBundle(content: BundleContent, input: string): Job<Bundle> {
  for (const list of ["events", "exchanges", "receipts"] as const) refuseTooMany(content[list].length, list);
  const events = yield* hashed("Hashing events", content.events, eventPreimage);
  const exchanges = yield* hashExchanges(content.exchanges);
  const receipts = yield* hashed("Hashing receipts", content.receipts, canonicalBytes);
  const { document, unanswered } = content;
  const majorityCaseId = mostCommittedCase(events) ?? document?.get("case_id")?.string;
  return { inputs: [input], document, events, exchanges, receipts, unanswered, majorityCaseId };
}

/** A bundle that we wrote ourselves, read back as a reviewer would read it. */
export function* readBundle(bytes: Uint8Array, input: string): Job<Bundle> {
  const [document] = yield* readJsonRecords(bytes);
  return yield* hashBundle(contentOfDocument(document, input), input);
}

function* hashed(
  stage: string,
  records: readonly Located[],
  preimageOf: (node: JsonNode) => Uint8Array,
): Job<Hashed[]> {
  const hashes = yield* sha256OfEach(stage, records, ({ node }) => preimageOf(node));
  return records.map(({ node, input, path }, index) => ({
    node,
    input,
    path,
    hash: hashes[index] as string,
  }));
}

function* hashExchanges(records: readonly Located[]): Job<Exchange[]> {
  const differs = cardDigestChecker();
  const exchanges: Exchange[] = [];
  // The other fields are read in the same pass as the hashing, which is faster than a second pass.
  const hashes = yield* sha256OfEach("Hashing exchanges", records, ({ node, input, path }) => {
    const eventId = node.get("derived_evidence_event_id")?.string;
    exchanges.push({ node, input, path, hash: "", eventId, cardDigestDiffers: differs(node) });
    return envelopePreimage(node);
  });
  for (const [index, exchange] of exchanges.entries()) exchange.hash = hashes[index] as string;
  return exchanges;
}

/** Tells whether an exchange's Agent Card differs from its recorded digest. Cards repeat, so recent answers are reused. */
function cardDigestChecker(): (exchange: JsonNode) => boolean {
  const recent: { card: JsonNode; digest: JsonNode; differs: boolean }[] = [];
  let seen = 0;
  return (exchange: JsonNode): boolean => {
    const card = exchange.get("agent_card");
    const digest = exchange.get("agent_card_sha256");
    if (!card || !digest) return false;
    for (const known of recent)
      if (spelledAlike(known.digest, digest) && spelledAlike(known.card, card)) return known.differs;
    const differs = !preimageFor(digest, card);
    recent[seen++ % RECENT_CARDS] = { card, digest, differs };
    return differs;
  };
}

export function hashEvent({ node, input, path }: Located): Hashed {
  return { node, input, path, hash: sha256Hex(eventPreimage(node)) };
}

export function hashExchange(record: Located): Exchange {
  return finish(hashExchanges([record]))[0] as Exchange;
}

/** A tie goes to the first id in code point order, so that the order of the file cannot matter. */
function mostCommittedCase(events: readonly Located[]): string | undefined {
  const sizes = new Map<string | undefined, number>();
  let last: string | undefined;
  for (const { node } of events) {
    last = node.get("case_id")?.stringLike(last);
    if (last !== undefined) sizes.set(last, (sizes.get(last) ?? 0) + 1);
  }
  const ranked = [...sizes].sort(([a, ofA], [b, ofB]) => ofB - ofA || compareCodePoints(a ?? "", b ?? ""));
  return ranked[0]?.[0];
}
