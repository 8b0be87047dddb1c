import type { Job } from "../../../base/job.ts";
import { readCase } from "../../../core/context.ts";
import type { Bundle } from "../../../core/format/bundle.ts";
import { SCREEN } from "../../../report/audience.ts";
import type { Trust } from "../../../trust/resolve.ts";
import type { ReadableCase } from "../result.ts";

/** A case to read before it is verified. No check runs: the profile and the rulebooks only lend it their labels. */
export function* previewOf(bundle: Bundle, { profiles, rulebooks }: Trust): Job<ReadableCase> {
  return { context: yield* readCase(bundle, { profiles, rulebooks }), findings: new Map(), audience: SCREEN };
}
