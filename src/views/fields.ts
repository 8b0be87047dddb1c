// A JSON record as a bounded tree of fields that is safe to show.

import { isSecretPair, MASK, maskValue } from "../a2a/secrets.ts";
import { count, truncate } from "../base/text.ts";
import { canonicalText } from "../json/canonical.ts";
import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";
import type { Coverage, Field, FieldMark, Section } from "./inspection.ts";

export interface FieldLimits {
  fields: number;
  children: number;
  characters: number;
}

/** In characters, of one value. */
export const LONGEST_SHOWN = 2000;
const LIMITS: FieldLimits = { fields: 1500, children: 200, characters: LONGEST_SHOWN };
/** Marked children are shown even where they lie past the limits, up to this many in one container. */
const MARKED_PAST_LIMIT = 30;

export interface FieldMarks {
  at: (path: JsonPath) => FieldMark | undefined;
  /** Whether the value, or one inside it, is marked. */
  leadsTo: (path: JsonPath) => boolean;
}

type CoverageAt = (path: JsonPath) => Coverage;

interface Options {
  /** Hides credentials that the caller knows of, beyond those that their names and patterns give away. */
  mask: (text: string) => string;
  /** For records whose numbers are hashed in another form than a bundle's. */
  canonical: (scalar: JsonNode) => string;
  limits: FieldLimits;
  marks?: FieldMarks;
}

/** One walk over a record. `left` is how many more fields it may show. */
interface Walk extends Options {
  coverageAt: CoverageAt;
  left: number;
}

function walkWith(coverageAt: CoverageAt, options: Partial<Options>): Walk {
  const { mask = String, canonical = canonicalText, limits = LIMITS, marks } = options;
  return { coverageAt, mask, canonical, limits, marks, left: limits.fields };
}

export function fieldsOf(
  record: JsonNode,
  coverageAt: CoverageAt,
  options: Partial<Options> = {},
): Pick<Section, "fields" | "more"> {
  const field = fieldAt(record, [], walkWith(coverageAt, options), false);
  return { fields: field.children ?? [field], more: field.more };
}

/** The one field that `path` leads to, if the record has it. */
export function fieldWithin(
  record: JsonNode,
  path: JsonPath,
  coverageAt: CoverageAt,
  options: Partial<Options>,
): Field | undefined {
  let node: JsonNode | undefined = record;
  let secret = false;
  for (const step of path) {
    secret ||= node !== undefined && step === "value" && isSecretPair(node);
    node = node?.type === "array" ? node.items()[Number(step)] : node?.member(String(step));
  }
  return node && fieldAt(node, path, walkWith(coverageAt, options), secret);
}

function shownValue(
  node: JsonNode,
  path: JsonPath,
  { mask, canonical, limits }: Walk,
): Pick<Field, "value" | "isString" | "abridged" | "isShortened"> {
  const text = node.string;
  // A file may spell 120.0 with any number of zeros and an exponent. Only the canonical form was hashed.
  const whole = text ?? canonical(node);
  const masked = text === undefined ? whole : mask(maskValue(path, text));
  const value = shortened(masked, limits.characters);
  return {
    value,
    isString: text !== undefined,
    abridged: value !== whole,
    ...(value !== masked && { isShortened: true }),
  };
}

/** It states the length, because the first digits of a number say nothing of its size. */
function shortened(text: string, longest: number = LIMITS.characters): string {
  if (text.length <= longest) return text;
  return `${truncate(text, longest)} (shortened from ${count(text.length, "character")})`;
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
  const walk = walkWith(() => "none", { limits: { ...LIMITS, fields: LIMITS.children } });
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
  const field = unmarkedFieldAt(node, path, walk, secret);
  const mark = walk.marks?.at(path);
  return mark ? { ...field, mark } : field;
}

function unmarkedFieldAt(node: JsonNode, path: JsonPath, walk: Walk, secret: boolean): Field {
  walk.left--;
  const coverage = walk.coverageAt(path);
  if (secret) return { path, coverage, value: MASK, isString: true, abridged: true };
  if (!node.isContainer) return { path, coverage, ...shownValue(node, path, walk) };
  const all = node.children();
  if (all.length === 0) return { path, coverage, value: node.type === "array" ? "[]" : "{}" };
  const children: Field[] = [];
  const holdsMark = walk.marks?.leadsTo(path);
  let markedLeft = MARKED_PAST_LIMIT;
  for (const [step, child] of all) {
    // The record's own members are always listed, however much the first of them held.
    if (children.length >= walk.limits.children || (walk.left <= 0 && path.length > 0)) {
      if (!holdsMark || markedLeft === 0) break;
      if (!walk.marks?.leadsTo([...path, step])) continue;
      markedLeft--;
    }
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
