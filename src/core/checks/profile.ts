// Whether the profile that was applied is the one that the case was sealed under.

import type { Context } from "../context.ts";
import { differing, finding, type Outcome, onEvent, outcomeOf, stated } from "../findings.ts";
import { isEditedBuiltIn } from "../rules/profile/built-in.ts";
import type { Finding } from "../verdict.ts";

export function checkProfile({ model, profile, basis, trusted }: Context): Outcome {
  const findings: Finding[] = [];
  if (basis === "assumed") findings.push(finding("PROFILE_ASSUMED", { kind: "profile assumed" }));
  if (trusted?.profileSha256 !== undefined && trusted.profileSha256 !== profile.digest) {
    const details = differing(
      { input: trusted.source, path: "/profile_sha256" },
      trusted.profileSha256,
      profile.digest,
    );
    findings.push(finding("PROFILE_MISMATCH", { kind: "manifest's profile differs" }, details));
  }
  const committing = model.events.filter((event) => event.node.get("profile_commitment"));
  for (const event of committing) {
    const commitment = event.node.get("profile_commitment");
    if (commitment?.is(profile.digest)) continue;
    const details = differing(onEvent(event, "profile_commitment"), stated(commitment), profile.digest);
    findings.push(finding("PROFILE_MISMATCH", { kind: "event's profile differs" }, details));
  }
  const examined = committing.length + Number(trusted?.profileSha256 !== undefined);
  if (examined > 0 || trusted?.profileId === undefined) return outcomeOf(findings, examined);
  // The trusted root gives only an id. An edited copy of a built-in profile keeps the id, but is not what was meant.
  const isNamed = trusted.profileId === profile.id && !isEditedBuiltIn(profile);
  return { findings, examined, short: isNamed ? undefined : "INCONCLUSIVE" };
}
