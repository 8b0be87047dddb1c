import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { writeManifest } from "../core/anchors/manifest.ts";
import type { Bundle } from "../core/format/bundle.ts";
import type { Profile } from "../core/rules/profile/profile.ts";
import { writeCommitments } from "../evidence/case/index.ts";

export interface Sealed {
  bundle: Uint8Array;
  manifest: Uint8Array;
  caseId: string;
  root: string;
}

/** Writes the commitments and changes nothing else. A case is sealed even if it does not satisfy its profile. */
export function* sealCase(draft: Bundle, profile: Profile): Job<Sealed> {
  const { bundle, root, lastCaseId } = yield* writeCommitments(draft, {
    names: profile.names,
    writes: () => true,
    profile,
  });
  const caseId = draft.document?.get("case_id")?.string ?? lastCaseId;
  if (caseId === undefined)
    throw new InputError("The draft has neither events nor a case_id, so there is no case to seal.");
  const manifest = writeManifest({ caseId, root, profileId: profile.id, profileSha256: profile.digest });
  return { bundle, manifest, caseId, root };
}
