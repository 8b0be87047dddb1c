import { canonicalText } from "./canonical.ts";
import type { JsonNode } from "./node.ts";
import type { JsonPath } from "./pointer.ts";

/** One side is undefined where a member or item was added or removed. */
export interface Difference {
  path: JsonPath;
  before: JsonNode | undefined;
  after: JsonNode | undefined;
}

/** The innermost values that would hash differently. `7.0` and `7` differ; `7.0` and `7.00` do not. */
export function* differences(
  before: JsonNode | undefined,
  after: JsonNode | undefined,
  path: JsonPath = [],
): Generator<Difference> {
  if (before?.isContainer && before.type === after?.type) {
    const [old, current] = [new Map(before.children()), new Map(after.children())];
    for (const step of new Set([...old.keys(), ...current.keys()]))
      yield* differences(old.get(step), current.get(step), [...path, step]);
  } else if ((before && canonicalText(before)) !== (after && canonicalText(after))) {
    yield { path, before, after };
  }
}
