// Every hash that belongs to an event or a link, with the exact bytes behind it.

import { toUtf8 } from "../../../base/text.ts";
import { unrecordedLinks } from "../../../core/checks/hashes.ts";
import { type Context, ownExchange } from "../../../core/context.ts";
import { stated } from "../../../core/findings.ts";
import { edgePreimage, envelopePreimage, eventPreimage } from "../../../core/format/commitments.ts";
import { readExchange } from "../../../core/format/exchange.ts";
import type { CaseEvent, Link } from "../../../core/format/model.ts";
import { initiationPayload, payloadCandidates } from "../../../core/format/payload.ts";
import { preimageFor } from "../../../crypto/digest.ts";
import { canonicalBytes } from "../../../json/canonical.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type HashRow, type Preimage, preimageOf } from "../../../views/inspection.ts";
import { eventAt, linkAt } from "../elements.ts";

export interface HashSource extends Omit<HashRow, "recomputed"> {
  preimage: Preimage;
}

export const EXCHANGES_SHOWN = 4;

export function preimagesOf(context: Context, key: string): HashSource[] {
  const event = eventAt(context.model, key);
  if (event) return [...eventHashes(context, event)];
  const link = linkAt(context.model, key);
  return link ? [linkHash(link)] : [];
}

function* eventHashes(context: Context, event: CaseEvent): Generator<HashSource> {
  const { node } = event;
  const preimage = preimageOf(eventPreimage(node), node);
  yield { id: "event", label: "Event hash", recorded: event.recordedHash, preimage };
  for (const [index, exchange] of event.exchanges.slice(0, EXCHANGES_SHOWN).entries()) {
    const records = [node.get("envelope_commitment"), node.get("a2a_envelope_hash")].map(
      (hash) => hash && stated(hash),
    );
    const differing = [context.trusted?.envelopeHashes?.get(event.id), ...records].find(
      (hash) => hash !== undefined && hash !== exchange.hash,
    );
    const recorded = differing ?? records[1] ?? stated(undefined);
    const preimage = preimageOf(envelopePreimage(exchange.node), exchange.node);
    yield { id: `envelope-${index + 1}`, label: "Envelope hash", recorded, preimage };
  }
  const exchange = ownExchange(context, event);
  const candidates = payloadCandidates(node, exchange && readExchange(exchange.node));
  const matching = event.payloadMatches[0] && candidates.get(event.payloadMatches[0]);
  const [first] = candidates.values();
  const payload =
    matching ?? first ?? (event.type === "human_initiation" ? initiationPayload(node) : undefined);
  const receiptDigest = node.get("receipt_sha256");
  yield* digestRow("payload", "Payload digest", node.get("payload_sha256"), payload);
  const card = exchange?.node.get("agent_card");
  const receipt = context.receiptsByHash.get(receiptDigest?.string)?.[0]?.node;
  yield* digestRow("card", "Agent Card digest", exchange?.node.get("agent_card_sha256"), card);
  yield* digestRow("receipt", "Receipt digest", receiptDigest, receipt);
  yield* digestRow("profile", "Profile commitment", node.get("profile_commitment"), context.profile.document);
}

function* digestRow(
  id: string,
  label: string,
  digest: JsonNode | undefined,
  content: JsonNode | undefined,
): Generator<HashSource> {
  if (!digest || !content) return;
  const preimage = preimageOf(preimageFor(digest, content) ?? canonicalBytes(content), content);
  yield { id, label, recorded: stated(digest), preimage };
}

function linkHash(link: Link): HashSource {
  const { to, from, predecessorId } = link;
  const expected = new Set(to.links.map(({ hash }) => hash));
  const recorded = unrecordedLinks(to).includes(link)
    ? to.recordedEdgeHashes.find((hash) => !expected.has(hash))
    : link.hash;
  const preimage = preimageOf(toUtf8(edgePreimage(to.recordedHash, predecessorId, from?.recordedHash)));
  return { id: "edge", label: "Link hash", recorded: recorded ?? stated(undefined), preimage };
}
