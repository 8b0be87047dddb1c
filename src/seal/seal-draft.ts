// Seals one completed draft, and says what a reviewer will make of it.

import type { Runner } from "../base/job.ts";
import { type Bundle, readBundle } from "../core/format/bundle.ts";
import type { TrustedProfiles } from "../core/rules/profile/profile.ts";
import { WITH_ASIDE } from "../core/rules/profile/read.ts";
import { selectProfile } from "../core/rules/select-profile.ts";
import type { AttachedVerdict } from "../core/trust.ts";
import { caseKind, eventAt, type VerifiedCase, verifyCase } from "../evidence/case/index.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { SealedCase } from "../report/sealing.ts";
import { resolveTrust } from "../trust/resolve.ts";
import { EvidenceFiles } from "../verify/files.ts";
import { VerificationRun } from "../verify/run.ts";
import { sealCase } from "./commit.ts";
import type { Draft } from "./draft.ts";
import { isSealed } from "./inputs.ts";

export async function sealDraft(
  { bundle: draft, earlier }: Draft,
  profiles: TrustedProfiles,
  runner: Runner,
): Promise<Omit<SealedCase, "documents">> {
  const { profile, basis } = selectProfile(draft, profiles, undefined);
  const sealed = await runner.run(sealCase(draft, profile, earlier));
  // Verified from its bytes, as a reviewer will, so that the sealer learns now what they will see.
  const bundle = await runner.run(readBundle(sealed.bundle, "bundle.json"));
  const attached = await verdictsWithoutKeys(bundle, runner);
  const trust = {
    given: undefined,
    caseId: sealed.caseId,
    attached,
    profiles: { ...profiles, chosen: profile },
  };
  const verified = await runner.run(verifyCase("sealed", bundle, trust));
  const { result } = verified;
  const warnings = [
    result.reason_codes.length > 0 &&
      `A reviewer will reject this case (${result.reason_codes.join(", ")}). ${result.summary}`,
    hasRecordsAside(verified) &&
      `To let a record stand beside the claim, seal under a profile that has "format": "${WITH_ASIDE}" and "aside": true. The page's profile editor writes one. Do not leave the record out: its party will report it as omitted.`,
    basis === "assumed" &&
      `No profile was named, so it was sealed under ${profile.id}. A case commits to its profile: if that is not its kind, seal again with your own.`,
    !earlier &&
      isSealed(draft) &&
      "The draft had been sealed before. Its earlier hashes were replaced without being checked.",
  ].filter((warning) => warning !== false);
  return { ...sealed, reasonCodes: result.reason_codes, warnings };
}

/** Some record is rejected only because the profile lets none stand aside. */
function hasRecordsAside({ checks, context: { model, profile } }: VerifiedCase): boolean {
  return checks
    .flatMap(({ findings }) => findings)
    .some(
      ({ code, nodes: [key = ""] }) =>
        code === "ORPHANED_EVIDENCE" && !profile.types.has(eventAt(model, key)?.type ?? ""),
    );
}

async function verdictsWithoutKeys(bundle: Bundle, runner: Runner): Promise<Map<string, AttachedVerdict>> {
  const diagnostics = new Diagnostics();
  const shared = {
    trust: resolveTrust([], diagnostics),
    runner,
    diagnostics,
    extent: { audit: "none" as const },
    files: new EvidenceFiles([]),
  };
  const record = { name: bundle.inputs[0], bytes: 0, sha256: "" };
  const item = { id: "sealed", directory: "", record, content: { type: "bundle", bundle } };
  const run = new VerificationRun(shared, new Map([[caseKind, [item]]]), []);
  const [container] = run.containers;
  return new Map(container && (await run.verifyEmbedded(container)).verdicts);
}
