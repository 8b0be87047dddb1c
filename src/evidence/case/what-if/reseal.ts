// Seals a changed copy as a forger would: every hash that it already records is recomputed. None is
// added, because that would change the root, and so show a forgery as caught when it would pass.

import { type Job, mapInBatches } from "../../../base/job.ts";
import { type Context, ownExchange } from "../../../core/context.ts";
import {
  type Bundle,
  type Exchange,
  type Hashed,
  hashEvent,
  hashExchange,
  readBundle,
} from "../../../core/format/bundle.ts";
import { readExchange } from "../../../core/format/exchange.ts";
import { type CaseEvent, hashHolds } from "../../../core/format/model.ts";
import { initiationPayload, payloadCandidates } from "../../../core/format/payload.ts";
import { digestOf, preimageFor } from "../../../crypto/digest.ts";
import { writeCommitments } from "../write-commitments.ts";
import { changedAt } from "./change.ts";

/** A commitment to the profile or to a receipt stays as it is, since no edit changes either. */
export function* resealed(context: Context): Job<Bundle> {
  const { model } = context;
  const events = yield* mapInBatches("Sealing payloads", model.events, (event) =>
    withPayloadDigest(context, event),
  );
  const exchanges = yield* mapInBatches("Sealing cards", model.bundle.exchanges, (exchange) =>
    withCardDigest(context, exchange),
  );
  const { bundle } = yield* writeCommitments(
    { ...model.bundle, events, exchanges },
    { names: model.names, writes: (record, name) => record?.get(name) !== undefined },
  );
  return yield* readBundle(bundle, model.bundle.inputs[0]);
}

function withPayloadDigest(context: Context, event: CaseEvent): Hashed {
  const digest = event.node.get("payload_sha256");
  if (!digest) return event;
  const exchange = ownExchange(context, event);
  const contents = [...payloadCandidates(event.node, exchange && readExchange(exchange.node)).values()];
  // An unchanged initiation keeps whatever digest it states. A changed one gets that of the standard record.
  if (contents.length === 0 && event.type === "human_initiation" && !hashHolds(event))
    contents.push(initiationPayload(event.node));
  const [likeliest] = contents;
  if (!likeliest || contents.some((content) => preimageFor(digest, content))) return event;
  return hashEvent(changedAt(event, ["payload_sha256"], digestOf(likeliest)));
}

/** An unchanged exchange keeps whatever card digest it states. A changed one gets a new digest. */
function withCardDigest({ model }: Context, exchange: Exchange): Exchange {
  const card = exchange.node.get("agent_card");
  if (!card || !exchange.cardDigestDiffers || exchange.eventId === undefined) return exchange;
  const event = model.byId.get(exchange.eventId)?.[0];
  if (event?.exchanges.length !== 1 || event.node.get("a2a_envelope_hash")?.is(exchange.hash))
    return exchange;
  return hashExchange(changedAt(exchange, ["agent_card_sha256"], digestOf(card)));
}
