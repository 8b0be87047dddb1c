import * as v from "valibot";
import { digestField } from "../core/anchors/fields.ts";

/** A message body that the reviewer holds. Its digest is all that a check needs, and all that is kept. */
export const bodySchema = v.object({
  /** Absent when only one thread is verified. */
  task_id: v.optional(v.string()),
  seq: v.string(),
  sha256: digestField,
  source: v.string(),
});

export type Body = v.InferOutput<typeof bodySchema>;
