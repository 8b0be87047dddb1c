import type { Job } from "../../../base/job.ts";
import { contextOf } from "../../../core/context.ts";
import type { Bundle } from "../../../core/format/bundle.ts";
import { modelOf } from "../../../core/format/model.ts";
import { selectProfile } from "../../../core/rules/select-profile.ts";
import type { Trust } from "../../../trust/resolve.ts";
import type { ReadableCase } from "../result.ts";

const NO_ROOT = { trusted: undefined, given: undefined, caseId: undefined };

/** A case to read before it is verified. No check runs: the profile and the rulebooks only lend it their labels. */
export function* previewOf(bundle: Bundle, { profiles, rulebooks }: Trust): Job<ReadableCase> {
  const applied = selectProfile(bundle, profiles, undefined);
  const model = yield* modelOf(bundle, applied.profile.names);
  return {
    context: contextOf(model, applied, { ...NO_ROOT, attached: new Map(), rulebooks }),
    findings: new Map(),
  };
}
