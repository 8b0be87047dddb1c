import type { TrustRequest } from "../workspace/request.ts";
import { profileArgument, sourcesAt } from "./files.ts";
import type { Parsed } from "./usage.ts";

export const TRUST_FLAGS = {
  manifest: { type: "string", multiple: true },
  trust: { type: "string", multiple: true },
  root: { type: "string" },
  case: { type: "string" },
  profile: { type: "string" },
  "as-of": { type: "string" },
} as const;

export function trustFrom(values: Parsed<typeof TRUST_FLAGS>["values"]): TrustRequest {
  return {
    files: sourcesAt([...(values.manifest ?? []), ...(values.trust ?? [])]),
    root: values.root,
    caseId: values.case,
    profile: profileArgument(values.profile),
    asOf: values["as-of"],
  };
}
