import { canonicalText } from "./canonical.ts";
import type { JsonNode } from "./node.ts";

/** A string as itself, and any other value as canonical JSON. */
export function textOf(node: JsonNode): string {
  return node.string ?? canonicalText(node);
}

/** Equal as data. Protobuf tools write `3` as `3.0`, which hashes differently but means the same. */
export function sameValue(a: JsonNode, b: JsonNode): boolean {
  if (a.type === "object" && b.type === "object") {
    const others = new Map(b.entries());
    return allMatch(a.entries(), others.size, (key) => others.get(key));
  }
  if (a.type === "array" && b.type === "array") {
    const others = b.items();
    return allMatch([...a.items().entries()], others.length, (index) => others[index]);
  }
  return withoutPointZero(a) === withoutPointZero(b);
}

function allMatch<K>(
  entries: [K, JsonNode][],
  size: number,
  counterpart: (key: K) => JsonNode | undefined,
): boolean {
  return (
    entries.length === size &&
    entries.every(([key, value]) => {
      const other = counterpart(key);
      return other !== undefined && sameValue(value, other);
    })
  );
}

function withoutPointZero(node: JsonNode): string {
  return canonicalText(node).replace(/\.0$/, "");
}
