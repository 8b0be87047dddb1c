import * as v from "valibot";
import { InputError } from "../base/input-error.ts";
import { quote, truncate } from "../base/text.ts";
import { textOf } from "./compare.ts";
import type { JsonNode } from "./node.ts";
import { type JsonPath, pointerTo } from "./pointer.ts";

/** Checks a small document of ours against its schema, and names the place of the first fault. */
export function validate<S extends v.GenericSchema>(
  schema: S,
  document: JsonNode,
  what: string,
): v.InferOutput<S> {
  const outcome = v.safeParse(schema, document.toPlain(), {
    abortEarly: true,
    message: (issue: v.BaseIssue<unknown>): string =>
      issue.received === "undefined"
        ? "is missing"
        : issue.expected === "never"
          ? "is not a member of this format"
          : `should be ${issue.expected} but is ${truncate(issue.received, 80)}`,
  });
  if (outcome.success) return outcome.output;
  const [issue] = outcome.issues;
  const path = (issue.path ?? []).map((step) => step.key) as JsonPath;
  throw new InputError(`Not a valid ${what}: ${pointerTo(path) || "the document"} ${issue.message}.`);
}

/** Refuses a document whose `format` is present and is not the one that this release reads. */
export function requireFormat(document: JsonNode, expected: string): void {
  const stated = document.get("format");
  if (!stated || stated.is(expected)) return;
  throw new InputError(
    `The format ${quote(textOf(stated))} at /format (${stated.place}) is not one that this release reads: it knows ${expected}. A newer version of CaseVerify may open it.`,
  );
}
