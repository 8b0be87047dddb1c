// Replaces one value in a record, and leaves the rest as it is spelled.
import type { Located } from "../../../core/format/bundle.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { parseJson } from "../../../json/read.ts";
import { type JsonValue, membersOf, writeJson } from "../../../json/write.ts";

export function changedAt(record: Located, path: JsonPath, value: JsonValue): Located {
  return { ...record, node: parseJson(writeJson(replaced(record.node, path, value))) };
}

function replaced(node: JsonNode | undefined, [step, ...rest]: JsonPath, value: JsonValue): JsonValue {
  if (step === undefined || !node) return value;
  if (typeof step === "string") return membersOf(node).set(step, replaced(node.member(step), rest, value));
  return node.items().map((item, index) => (index === step ? replaced(item, rest, value) : item));
}
