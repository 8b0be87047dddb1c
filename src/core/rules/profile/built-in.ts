// Sealed bundles commit to these profiles by digest, so the JSON files must never change.
import { parseJson } from "../../../json/read.ts";
import healthcareClaim from "./healthcare-claim.json" with { type: "json" };
import healthcareClaimReceipt from "./healthcare-claim-receipt.json" with { type: "json" };
import type { Profile } from "./profile.ts";
import { readProfile } from "./read.ts";

function builtIn(document: object): Profile {
  return readProfile(parseJson(JSON.stringify(document)), "built in");
}

export const DEFAULT_PROFILE: Profile = builtIn(healthcareClaim);

export const BUILT_IN_PROFILES: readonly Profile[] = [DEFAULT_PROFILE, builtIn(healthcareClaimReceipt)];

/** It bears the id or the title of a built-in profile, and is not that profile. */
export function isEditedBuiltIn(profile: Pick<Profile, "id" | "title" | "digest">): boolean {
  return (
    !BUILT_IN_PROFILES.some(({ digest }) => digest === profile.digest) &&
    BUILT_IN_PROFILES.some(({ id, title }) => id === profile.id || title === profile.title)
  );
}
