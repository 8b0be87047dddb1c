import { sameValue } from "../../json/compare.ts";
import type { JsonNode } from "../../json/node.ts";
import type { JsonPath } from "../../json/pointer.ts";
import { finding, onExchange } from "../findings.ts";
import type { Exchange } from "../format/bundle.ts";
import { answerIn } from "../format/contents.ts";
import type { CaseEvent } from "../format/model.ts";
import { keyOf, readValue, VALUE_TYPES } from "../rules/values.ts";
import type { Finding } from "../verdict.ts";

/** Two values at one path are an open question. A payload that only adds or omits members is a plain notice. */
export function payloadAgainstAnswer(event: CaseEvent, exchange: Exchange): Finding[] {
  const own = event.node.get("payload");
  const answer = own ? answerIn(exchange) : [];
  const [first] = answer;
  if (!own || !first) return [];
  // Some producers keep the whole Part as the payload, and not just its data.
  const payloads = [own, own.get("data") ?? own];
  const report = (place: string, path: JsonPath, at?: JsonPath): Finding[] => [
    finding(
      "PAYLOAD_DIFFERS_FROM_ARTIFACT",
      { kind: "two payloads", place, at },
      onExchange(event, exchange, ...path),
      at !== undefined,
    ),
  ];
  for (const { node, place, path, isText } of answer) {
    const steps = (node.type === "object") === (own.type === "object") && firstConflict(own, node);
    if (steps) return report(place, isText ? path : [...path, ...steps], steps);
  }
  return answer.some(({ node }) => payloads.some((payload) => sameValue(payload, node)))
    ? []
    : report(first.place, first.path);
}

/** The first path that both have, and at which they differ in more than spelling. */
function firstConflict(a: JsonNode, b: JsonNode): JsonPath | undefined {
  if (a.type === "null" || b.type === "null") return undefined;
  if (!a.isContainer && !b.isContainer) return meansTheSame(a, b) ? undefined : [];
  const theirs = new Map(b.children());
  const ours = a.children();
  if (a.type !== b.type || (a.type === "array" && ours.length !== theirs.size)) return [];
  for (const [step, child] of ours) {
    const other = theirs.get(step);
    const steps = other && firstConflict(child, other);
    if (steps) return [step, ...steps];
  }
  return undefined;
}

function meansTheSame(a: JsonNode, b: JsonNode): boolean {
  return VALUE_TYPES.some((type) => {
    const [ours, theirs] = [readValue(a, type, undefined), readValue(b, type, undefined)];
    return ours && theirs && keyOf(ours) === keyOf(theirs);
  });
}
