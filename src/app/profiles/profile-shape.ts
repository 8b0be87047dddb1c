import * as v from "valibot";
import type { ProfileFile } from "../../core/rules/profile/read.ts";

/** Whether the profile editor can show this value. It may still be an invalid profile. */
export function isProfileShaped(value: unknown): value is ProfileFile {
  const text = v.string();
  const entry = v.object({
    type: text,
    label: v.optional(text),
    min: v.nullish(v.number()),
    max: v.nullish(v.number()),
  });
  return v.is(
    v.object({
      id: text,
      version: text,
      title: v.optional(text),
      claim_type: text,
      node_types: v.array(entry),
      edges: v.array(v.object({ from: text, to: text })),
    }),
    value,
  );
}
