// Where an event's content lies: its payload, and what its agent answered.
import { readExchange } from "../../../../a2a/exchange.ts";
import { sameValue } from "../../../../json/compare.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { JsonPath } from "../../../../json/pointer.ts";
import type { Coverage } from "../../../../views/inspection.ts";
import type { Located } from "../../read/bundle.ts";
import { type CaseEvent, soleExchange } from "../../read/model.ts";
import type { Context } from "../../verify/context.ts";
import { eventProtection, exchangeProtection } from "../coverage.ts";

const TEXT_PARTS_SHOWN = 10;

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
    ? [{ name: "the event's payload", record: event, path: ["payload"], node: payload }]
    : [];
  const record = soleExchange(event);
  const { data, artifact } = record ? readExchange(record.node) : {};
  if (!record || !artifact) return sources;
  if (data && !(payload && sameValue(payload, data.node)))
    sources.push({ name: "the agent's Artifact", record, path: data.path, node: data.node });
  const texts = (artifact.node.get("parts")?.items() ?? []).flatMap((part, index): ContentSource[] => {
    const node = part.get("text");
    return node
      ? [{ name: "the agent's text", record, path: [...artifact.path, "parts", index, "text"], node }]
      : [];
  });
  return [...sources, ...texts.slice(0, TEXT_PARTS_SHOWN)];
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
