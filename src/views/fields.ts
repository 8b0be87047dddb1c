// A JSON record as a bounded tree of fields that is safe to show.

import { isSecretPair, MASK, maskValue } from "../a2a/secrets.ts";
import { count, truncate } from "../base/text.ts";
import { canonicalText } from "../json/canonical.ts";
import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";
import type { Coverage, Field, Section } from "./inspection.ts";

const FIELDS_PER_RECORD = 1500;
const CHILDREN_PER_FIELD = 200;
const LONGEST_VALUE = 2000;

type CoverageAt = (path: JsonPath) => Coverage;

/** One walk over a record. `left` is how many more fields it may show. */
interface Walk {
  coverageAt: CoverageAt;
  mask: (text: string) => string;
  canonical: (scalar: JsonNode) => string;
  left: number;
}

/**
 * `mask` hides credentials that the caller knows of, beyond those that their names and patterns give away.
 * `canonical` is for records whose numbers are hashed in another form than a bundle's.
 */
export function fieldsOf(
  record: JsonNode,
  coverageAt: CoverageAt,
  { mask = String, canonical = canonicalText }: Partial<Pick<Walk, "mask" | "canonical">> = {},
): Pick<Section, "fields" | "more"> {
  const field = fieldAt(record, [], { coverageAt, mask, canonical, left: FIELDS_PER_RECORD }, false);
  return { fields: field.children ?? [field], more: field.more };
}

function shownValue(
  node: JsonNode,
  path: JsonPath,
  { mask, canonical }: Walk,
): Pick<Field, "value" | "isString" | "abridged"> {
  const text = node.string;
  // A file may spell 120.0 with any number of zeros and an exponent. Only the canonical form was hashed.
  const whole = text ?? canonical(node);
  const value = shortened(text === undefined ? whole : mask(maskValue(path, text)));
  return { value, isString: text !== undefined, abridged: value !== whole };
}

/** It states the length, because the first digits of a number say nothing of its size. */
function shortened(text: string): string {
  if (text.length <= LONGEST_VALUE) return text;
  return `${truncate(text, LONGEST_VALUE)} (shortened from ${count(text.length, "character")})`;
}

/** Any value on one line. */
export function shownText(node: JsonNode): string {
  return shortened(maskedText(node, []));
}

/**
 * Any value on one line, and a scalar at its full length. `record` is what `path` leads into, which
 * tells a header's value from any other.
 */
export function maskedText(node: JsonNode, path: JsonPath, record?: JsonNode): string {
  let at = record;
  for (const step of path) {
    if (at && step === "value" && isSecretPair(at)) return MASK;
    at = typeof step === "number" ? at?.items()[step] : at?.member(step);
  }
  if (node.string !== undefined) return JSON.stringify(maskValue(path, node.string));
  if (!node.isContainer) return canonicalText(node);
  const walk: Walk = {
    coverageAt: () => "none",
    mask: String,
    canonical: canonicalText,
    left: CHILDREN_PER_FIELD,
  };
  return inline(fieldAt(node, path, walk, false));
}

function inline({ value = "", isString, children, more }: Field): string {
  if (!children) return isString ? JSON.stringify(value) : value;
  const isList = typeof children[0]?.path.at(-1) === "number";
  const parts = children.map((child) =>
    isList ? inline(child) : `${JSON.stringify(child.path.at(-1))}: ${inline(child)}`,
  );
  return `${isList ? "[" : "{"}${parts.join(", ")}${more ? ", …" : ""}${isList ? "]" : "}"}`;
}

function fieldAt(node: JsonNode, path: JsonPath, walk: Walk, secret: boolean): Field {
  walk.left--;
  const coverage = walk.coverageAt(path);
  if (secret) return { path, coverage, value: MASK, isString: true, abridged: true };
  if (!node.isContainer) return { path, coverage, ...shownValue(node, path, walk) };
  const all = node.children();
  if (all.length === 0) return { path, coverage, value: node.type === "array" ? "[]" : "{}" };
  const children: Field[] = [];
  for (const [step, child] of all.slice(0, CHILDREN_PER_FIELD)) {
    // The record's own members are always listed, however much the first of them held.
    if (walk.left <= 0 && path.length > 0) break;
    children.push(fieldAt(child, [...path, step], walk, step === "value" && isSecretPair(node)));
  }
  const mixed = children.some((child) => child.coverage !== coverage);
  return {
    path,
    coverage: mixed ? "partly" : coverage,
    children,
    more: all.length - children.length || undefined,
  };
}
