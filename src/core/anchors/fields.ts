// Field schemas that the trust formats share.
import * as v from "valibot";
import { InputError, messageOf } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import { hasOffset } from "../../base/time.ts";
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

const TIME_WITH_ZONE = "a time in the calendar, with a zone, such as 2026-04-17T09:30:00Z";

export const timeField = v.pipe(
  v.string(),
  v.check((time) => hasOffset(time), `should be ${TIME_WITH_ZONE}`),
  v.metadata({ format: "date-time" }),
);

export function requireTime(time: string, input?: string): string {
  if (!hasOffset(time)) throw new InputError(`${quote(time)} is not ${TIME_WITH_ZONE}.`, input);
  return time;
}

/** Producers write null for what they do not have. */
export function absentOr<S extends v.GenericSchema>(
  schema: S,
): v.OptionalSchema<v.GenericSchema<v.InferInput<S> | null, v.InferOutput<S> | undefined>, undefined> {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}
