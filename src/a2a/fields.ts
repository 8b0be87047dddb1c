// A JSON record as a bounded tree of fields that is safe to show.
import { truncate } from "../base/text.ts";
import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";
import type { Coverage, Field, Section } from "../result/inspection.ts";
import { isSecretPair, MASK, maskValue } from "./secrets.ts";

const FIELDS_PER_RECORD = 1500;
const CHILDREN_PER_FIELD = 200;
const LONGEST_VALUE = 2000;

type CoverageAt = (path: JsonPath) => Coverage;

/** One walk over a record. `left` is how many more fields it may show. */
interface Walk {
  coverageAt: CoverageAt;
  mask: (text: string) => string;
  left: number;
}

/** `mask` hides credentials that the caller knows of, beyond those that their names and patterns give away. */
export function fieldsOf(
  record: JsonNode,
  coverageAt: CoverageAt,
  mask: Walk["mask"] = String,
): Pick<Section, "fields" | "more"> {
  const field = fieldAt(record, [], { coverageAt, mask, left: FIELDS_PER_RECORD }, false);
  return { fields: field.children ?? [field], more: field.more };
}

function shownValue(
  node: JsonNode,
  path: JsonPath,
  { mask }: Walk,
): Pick<Field, "value" | "isString" | "abridged"> {
  const text = node.string;
  const whole = text ?? node.spelling;
  const value = truncate(text === undefined ? whole : mask(maskValue(path, text)), LONGEST_VALUE);
  return { value, isString: text !== undefined, abridged: value !== whole };
}

/** Any value on one line. `record` is what `path` leads into, which tells a header's value from any other. */
export function shownText(node: JsonNode, path: JsonPath, record?: JsonNode): string {
  const parent = path
    .slice(0, -1)
    .reduce<JsonNode | undefined>(
      (at, step) => (typeof step === "number" ? at?.items()[step] : at?.member(step)),
      record,
    );
  if (parent && path.at(-1) === "value" && isSecretPair(parent)) return MASK;
  return truncate(
    inline(fieldAt(node, path, { coverageAt: () => "none", mask: String, left: CHILDREN_PER_FIELD }, false)),
    LONGEST_VALUE,
  );
}

function inline({ value = "", isString, children, more }: Field): string {
  if (!children) return isString ? `"${value}"` : value;
  const isList = typeof children[0]?.path.at(-1) === "number";
  const parts = children.map((child) =>
    isList ? inline(child) : `"${child.path.at(-1)}": ${inline(child)}`,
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
