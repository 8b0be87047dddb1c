import { sameBytes } from "./byte-buffer.ts";
import { canonicalText } from "./canonical.ts";
import type { JsonNode } from "./node.ts";
import { ARRAY, KEY, kindAt, secondWord, startAt, tokenAfter } from "./tape.ts";

/** A string as itself, and any other value as canonical JSON. */
export function textOf(node: JsonNode): string {
  return node.string ?? canonicalText(node);
}

/** Equal as data. Protobuf tools write `3` as `3.0`, which hashes differently but means the same. */
export function sameValue(a: JsonNode, b: JsonNode): boolean {
  if (!a.isContainer && spelledAlike(a, b)) return true;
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

/**
 * A quick test: true if both are written alike, member for member. False does not prove that they differ as
 * data.
 */
export function spelledAlike(one: JsonNode, other: JsonNode): boolean {
  const { words, data, keys } = one.tape;
  const theirs = other.tape.words;
  const shift = other.token - one.token;
  const end = tokenAfter(words, one.token);
  if (tokenAfter(theirs, other.token) !== end + shift) return false;
  for (let token = one.token; token < end; token++) {
    const kind = kindAt(words, token);
    const second = secondWord(words, token);
    const theirSecond = secondWord(theirs, token + shift);
    if (kind !== kindAt(theirs, token + shift)) return false;
    if (kind === KEY) {
      const isSameKey =
        keys === other.tape.keys
          ? second === theirSecond
          : keys.nameOf(second) === other.tape.keys.nameOf(theirSecond);
      if (!isSameKey) return false;
    } else if (kind >= ARRAY) {
      if (second + shift !== theirSecond) return false;
    } else {
      const start = startAt(words, token);
      const theirStart = startAt(theirs, token + shift);
      const length = second - start;
      if (length !== theirSecond - theirStart || !sameBytes(data, start, other.tape.data, theirStart, length))
        return false;
    }
  }
  return true;
}
