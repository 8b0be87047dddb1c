// The strict subset of CBOR that signed structures may use, so that a value has one spelling.

import { type DecodeOptions, Tokenizer, Type } from "cborg";
import { attempt } from "../base/attempt.ts";

export type CborMap = Map<number | bigint | string, Cbor>;
export type Cbor = number | bigint | string | boolean | null | Uint8Array | Cbor[] | CborMap;

const DEEPEST = 16;
const STRICT: DecodeOptions = { strict: true, strictUtf8: true, allowIndefinite: false, allowBigInt: true };
const SCALARS: readonly Type[] = [
  Type.uint,
  Type.negint,
  Type.string,
  Type.bytes,
  Type.false,
  Type.true,
  Type.null,
];

/**
 * Definite lengths, shortest integers, no tags, floats or repeated keys, and nothing trailing.
 * Undefined for anything else. Keys may come in any order.
 */
export function decodeCbor(bytes: Uint8Array): Cbor | undefined {
  const tokens = new Tokenizer(bytes, STRICT);
  const value = attempt(() => readValue(tokens, 1));
  return tokens.done() ? value : undefined;
}

/** Decodes from cborg's tokens, because its own decoder reads the float 1.0 as the integer 1. */
function readValue(tokens: Tokenizer, depth: number): Cbor {
  const { type, value } = tokens.next();
  if (SCALARS.includes(type)) return value;
  if (depth > DEEPEST) throw new Error("too deep");
  if (type === Type.array) {
    const items: Cbor[] = [];
    while (items.length < value) items.push(readValue(tokens, depth + 1));
    return items;
  }
  if (type !== Type.map) throw new Error("a tag, float or simple value");
  const map: CborMap = new Map();
  while (map.size < value) {
    const key = readValue(tokens, depth + 1);
    if (typeof key === "object" || typeof key === "boolean" || map.has(key)) throw new Error("a bad key");
    map.set(key, readValue(tokens, depth + 1));
  }
  return map;
}
