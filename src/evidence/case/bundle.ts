// A bundle as read from its file, with every hash that depends on neither profile nor trust.

import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { LIMITS } from "../../base/limits.ts";
import { mapInBatches, type Task } from "../../base/task.ts";
import { compareCodePoints, formatNumber } from "../../base/text.ts";
import { digestOf, preimageFor } from "../../crypto/digest.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { JsonNode } from "../../json/node.ts";
import { readJsonRecords } from "../../json/read.ts";
import { requireFormat } from "../../json/schema.ts";
import { envelopePreimage, eventPreimage } from "./commitments.ts";

export const BUNDLE_FORMAT = "caseverify-bundle/1";

/** A record and where it stands. `path` is a JSON Pointer into the file `input`. */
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
  /** The top-level object. A list of records has none. */
  document: JsonNode | undefined;
  events: Located[];
  exchanges: Located[];
  receipts: Located[];
}

export interface Bundle {
  /** The file that holds the events, then any that hold its exchanges. */
  inputs: [string, ...string[]];
  document: JsonNode | undefined;
  events: Hashed[];
  exchanges: Exchange[];
  receipts: Hashed[];
  /** The case that most events commit to, by which a bundle is paired with a root. */
  majorityCaseId: string | undefined;
}

export function contentOfDocument(document: JsonNode, input: string): BundleContent {
  requireFormat(document, BUNDLE_FORMAT);
  const caseId = document.get("case_id");
  if (caseId && caseId.type !== "string")
    throw new InputError(`/case_id (${caseId.place}) should be a string.`);
  const listed = (name: string): Located[] => {
    const list = document.get(name);
    if (list && list.type !== "array") throw new InputError(`/${name} (${list.place}) should be a list.`);
    return (list?.items() ?? []).map((node, index) => ({ node, input, path: `/${name}/${index}` }));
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

export function* hashBundle(content: BundleContent, input: string): Task<Bundle> {
  if (content.events.length > LIMITS.events) {
    throw new InputError(
      `The bundle has ${formatNumber(content.events.length)} events, more than the limit of ${formatNumber(LIMITS.events)}.`,
    );
  }
  const events = yield* mapInBatches("Hashing events", content.events, hashEvent);
  const exchanges = yield* mapInBatches("Hashing exchanges", content.exchanges, hashExchange);
  const receipts = yield* mapInBatches("Hashing receipts", content.receipts, (receipt) => ({
    ...receipt,
    hash: digestOf(receipt.node),
  }));
  const { document } = content;
  const majorityCaseId = mostCommittedCase(events) ?? document?.get("case_id")?.string;
  return { inputs: [input], document, events, exchanges, receipts, majorityCaseId };
}

/** A bundle that we wrote ourselves, read back as a reviewer would read it. */
export function* readBundle(bytes: Uint8Array, input: string): Task<Bundle> {
  const [document] = yield* readJsonRecords(bytes);
  return yield* hashBundle(contentOfDocument(document, input), input);
}

/** The bundle with the exchanges of a second file added. */
export function withExchangesOf(bundle: Bundle, second: Bundle): Bundle {
  return {
    ...bundle,
    inputs: [...bundle.inputs, ...second.inputs],
    exchanges: bundle.exchanges.concat(second.exchanges),
  };
}

export function hashEvent({ node, input, path }: Located): Hashed {
  return { node, input, path, hash: sha256Hex(eventPreimage(node)) };
}

export function hashExchange({ node, input, path }: Located): Exchange {
  const card = node.get("agent_card");
  const cardDigest = node.get("agent_card_sha256");
  return {
    node,
    input,
    path,
    hash: sha256Hex(envelopePreimage(node)),
    eventId: node.get("derived_evidence_event_id")?.string,
    cardDigestDiffers: Boolean(card && cardDigest && !preimageFor(cardDigest, card)),
  };
}

/** A tie goes to the first id in code point order, so that the order of the file cannot matter. */
function mostCommittedCase(events: readonly Located[]): string | undefined {
  const byCase = groupBy(events, (event) => event.node.get("case_id")?.string);
  byCase.delete(undefined);
  const ranked = [...byCase].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareCodePoints(a ?? "", b ?? ""),
  );
  return ranked[0]?.[0];
}
