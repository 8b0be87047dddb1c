// Field schemas that the trust formats share.
import * as v from "valibot";
import { messageOf } from "../base/input-error.ts";
import { parseRoot } from "./root.ts";

export const digestField = v.pipe(
  v.string(),
  v.rawTransform(({ dataset, addIssue, NEVER }): string => {
    try {
      return parseRoot(dataset.value);
    } catch (error) {
      addIssue({ message: `is not a SHA-256 digest (${messageOf(error).replace(/^.*?but |\.$/g, "")})` });
      return NEVER;
    }
  }),
);

export const timeField = v.pipe(
  v.string(),
  v.isoTimestamp("should be a time with a zone, such as 2026-04-17T09:30:00Z"),
);

/** Producers write null for what they do not have. */
export function absentOr<S extends v.GenericSchema>(
  schema: S,
): v.GenericSchema<v.InferInput<S> | null | undefined, v.InferOutput<S> | undefined> {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}
