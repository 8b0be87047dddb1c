// The bundle's shape, for producers. The verifier checks the same rules on the byte index instead
// (bundle.ts and event.ts), and scripts/schemas.test.ts holds the two to the same verdicts.
import * as v from "valibot";
import { BUNDLE_FORMAT } from "../src/core/format/bundle.ts";

const digest = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

const eventSchema = v.looseObject({
  event_id: v.string(),
  case_id: v.string(),
  event_type: v.string(),
  sequence: v.pipe(v.number(), v.integer()),
  event_hash: digest,
  predecessor_event_ids: v.nullish(v.array(v.string())),
  predecessor_edge_hashes: v.nullish(v.array(digest)),
});

export const bundleSchema = v.looseObject({
  format: v.nullish(v.literal(BUNDLE_FORMAT)),
  case_id: v.nullish(v.string()),
  events: v.array(eventSchema),
  a2a_exchanges: v.nullish(v.array(v.looseObject({}))),
  receipts: v.nullish(v.array(v.unknown())),
});
