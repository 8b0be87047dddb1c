import * as v from "valibot";
import { InputError } from "../../../base/input-error.ts";
import { digestOf } from "../../../crypto/digest.ts";
import type { JsonNode } from "../../../json/node.ts";
import { requireFormat, validate } from "../../../json/schema.ts";
import { faultsOf } from "./faults.ts";
import type { NodeType, Profile } from "./profile.ts";

const PROFILE_FORMAT = "caseverify-profile/1";
/** It adds `aside`, which a reader of version 1 would pass over. */
export const WITH_ASIDE = "caseverify-profile/2";

const name = v.pipe(v.string(), v.nonEmpty("should not be empty"));
const bound = v.pipe(
  v.number(),
  v.integer("should be a whole number"),
  v.minValue(0, "should not be negative"),
);

// Node types and field names are strict: a misspelt `receipt` must not quietly weaken the rules.
const unknownMember = (issue: v.StrictObjectIssue): string =>
  issue.expected === "never"
    ? "is not a member that this release knows"
    : issue.received === "undefined"
      ? "is missing"
      : "should be an object";

const nodeTypeSchema = v.strictObject(
  {
    type: name,
    label: v.optional(name),
    description: v.optional(v.string()),
    missing_code: v.optional(name),
    min: v.nullish(bound, 1),
    max: v.nullish(bound),
    envelope: v.nullish(v.boolean(), false),
    receipt: v.nullish(v.boolean(), false),
  },
  unknownMember,
);

const fieldNamesSchema = v.strictObject(
  {
    event_id: v.optional(name, "event_id"),
    event_type: v.optional(name, "event_type"),
    sequence: v.optional(name, "sequence"),
    predecessor_event_ids: v.optional(name, "predecessor_event_ids"),
  },
  unknownMember,
);

export const profileSchema = v.object({
  format: v.optional(v.picklist([PROFILE_FORMAT, WITH_ASIDE])),
  id: name,
  version: v.string(),
  title: v.optional(v.string()),
  claim_type: name,
  node_types: v.array(nodeTypeSchema),
  edges: v.array(v.object({ from: name, to: name })),
  fields: v.nullish(fieldNamesSchema, {}),
  aside: v.nullish(v.boolean()),
});

/** A profile as its file writes it. */
export type ProfileFile = v.InferInput<typeof profileSchema>;

export function readProfile(document: JsonNode, source: string): Profile {
  if (!document.get("format")?.is(PROFILE_FORMAT)) requireFormat(document, WITH_ASIDE);
  const file = validate(profileSchema, document, "profile");
  const types = file.node_types.map(
    (entry): NodeType => ({
      type: entry.type,
      label: entry.label ?? entry.type,
      missingCode: entry.missing_code ?? `MISSING_${entry.type.toUpperCase()}`,
      min: entry.min,
      max: entry.max ?? undefined,
      envelope: entry.envelope,
      receipt: entry.receipt,
    }),
  );
  const rules = { claimType: file.claim_type, edges: file.edges, names: file.fields };
  const faults = faultsOf({ ...rules, types });
  if (faults.length > 0) throw new InputError(`This profile cannot be applied: ${faults.join("; ")}.`);
  return {
    ...rules,
    id: file.id,
    version: file.version,
    title: file.title ?? file.id,
    allowsAside: file.format === WITH_ASIDE && file.aside === true,
    digest: digestOf(document),
    document,
    source,
    types: new Map(types.map((entry) => [entry.type, entry])),
  };
}
