// Whether the profile that was applied is the one that the case was sealed under.
import { quote } from "../../base/text.ts";
import { editedSuffix, isEditedBuiltIn } from "../../report/profile-name.ts";
import type { Finding } from "../../report/report.ts";
import { type Context, finding, nameOf, type Outcome, onEvent, stated } from "../context.ts";

export function checkProfile({ model, profile, basis, trusted }: Context): Outcome {
  const findings: Finding[] = [];
  const applied = quote(profile.id) + editedSuffix(profile);
  if (basis === "assumed")
    findings.push(finding("PROFILE_ASSUMED", `Nobody named a profile, so ${applied} was applied.`));
  if (trusted?.profileSha256 !== undefined && trusted.profileSha256 !== profile.digest) {
    findings.push(
      finding("PROFILE_MISMATCH", `The manifest records another profile than ${applied}.`, {
        input: trusted.source,
        path: "/profile_sha256",
        recorded: trusted.profileSha256,
        recomputed: profile.digest,
      }),
    );
  }
  const committing = model.events.filter((event) => event.node.get("profile_commitment"));
  for (const event of committing) {
    const commitment = event.node.get("profile_commitment");
    if (commitment?.is(profile.digest)) continue;
    findings.push(
      finding(
        "PROFILE_MISMATCH",
        `The ${nameOf(profile, event)} commits to another profile than ${applied}.`,
        {
          ...onEvent(event, "profile_commitment"),
          recorded: stated(commitment),
          recomputed: profile.digest,
        },
      ),
    );
  }
  if (committing.length > 0 || trusted?.profileSha256 !== undefined) {
    return { findings, summary: "The profile's digest compared with the one recorded at sealing" };
  }
  // The trusted root gives only an id. An edited copy of a built-in profile keeps the id, but is not what was meant.
  if (trusted?.profileId === profile.id && !isEditedBuiltIn(profile))
    return { findings, summary: "The profile is the one named with the trusted root" };
  if (trusted?.profileId === undefined) {
    return {
      findings,
      summary: "Nothing records which profile the case was sealed under",
      short: "NOT_PRESENT",
    };
  }
  return {
    findings,
    summary: `The trusted root names ${quote(trusted.profileId)}, but ${applied} was chosen`,
    short: "INCONCLUSIVE",
  };
}
