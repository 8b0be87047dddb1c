// How a capture's tasks become events. A mapping is chosen once, and applied to the next capture.
import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import type { JsonNode } from "../json/node.ts";
import { requireFormat, validate } from "../json/schema.ts";

export const MAPPING_FORMAT = "caseverify-mapping/1";

const name = v.pipe(v.string(), v.nonEmpty("should not be empty"));

const stepSchema = v.object({
  /** Becomes the event's id. */
  id: name,
  event_type: name,
  after: v.optional(v.array(name), []),
  /** The agent's nth task in the case, from 1. A step without a task is asserted by whoever seals. */
  task: v.optional(
    v.object({ agent: v.string(), occurrence: v.pipe(v.number(), v.integer(), v.minValue(1)) }),
  ),
  actor: v.optional(v.string()),
  actor_type: v.optional(v.string()),
  actor_role: v.optional(v.string()),
});

const mappingSchema = v.object({
  format: v.literal(MAPPING_FORMAT),
  profile_id: v.optional(v.string()),
  steps: v.array(stepSchema),
});

export type Mapping = v.InferOutput<typeof mappingSchema>;
export type MappingStep = Mapping["steps"][number];

export function readMapping(document: JsonNode): Mapping {
  requireFormat(document, MAPPING_FORMAT);
  const mapping = validate(mappingSchema, document, "mapping");
  const ids = mapping.steps.map(({ id }) => id);
  for (const [index, { id, after }] of mapping.steps.entries()) {
    if (ids.indexOf(id) !== index)
      throw new InputError(`Not a valid mapping: /steps/${index} uses the id ${quote(id)} again.`);
    const unknown = after.find((before) => !ids.includes(before));
    if (unknown !== undefined)
      throw new InputError(
        `Not a valid mapping: /steps/${index}/after names the unknown step ${quote(unknown)}.`,
      );
  }
  return mapping;
}
