// Where an event's content lies: its payload, and what its agent answered.

import type { Context } from "../../../../core/context.ts";
import { answerOf } from "../../../../core/format/answer.ts";
import type { Located } from "../../../../core/format/bundle.ts";
import { PAYLOAD } from "../../../../core/format/contents.ts";
import { type CaseEvent, soleExchange } from "../../../../core/format/model.ts";
import { sameValue } from "../../../../json/compare.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { JsonPath } from "../../../../json/pointer.ts";
import type { Coverage } from "../../../../views/inspection.ts";
import { eventProtection, exchangeProtection } from "../coverage.ts";

const PARTS_SHOWN = 20;

/** `path` leads to `node` from the event, or from its exchange. */
export interface ContentSource {
  name: string;
  record: Located;
  path: JsonPath;
  node: JsonNode;
}

/** The first is the event's main content. An Artifact that only repeats the payload is left out. */
export function contentSourcesOf(event: CaseEvent): ContentSource[] {
  const payload = event.node.get("payload");
  const sources: ContentSource[] = payload
    ? [{ name: PAYLOAD, record: event, path: ["payload"], node: payload }]
    : [];
  const record = soleExchange(event);
  if (!record) return sources;
  const answer = answerOf(record.node).filter(({ node }) => !(payload && sameValue(payload, node)));
  const shown = answer.sort((a, b) => Number(a.isText) - Number(b.isText)).slice(0, PARTS_SHOWN);
  return [...sources, ...shown.map(({ place, path, node }) => ({ name: place, record, path, node }))];
}

/** `record` is the event itself or its exchange. */
export function coverageIn(
  context: Context,
  event: CaseEvent,
  record: Located,
): (path: JsonPath) => Coverage {
  const exchange = event.exchanges.find((one) => one === record);
  return (exchange ? exchangeProtection(context, event, exchange) : eventProtection(context, event)).at;
}
