// An edit keeps a profile's id, title and version unless its author changes them. Only the digest shows the edit.
import { digestMark } from "../base/distinct-names.ts";
import { BUILT_IN_PROFILES, isEditedBuiltIn } from "../core/rules/profile/built-in.ts";

/** A profile itself, or what a report says of it. */
type Identity = { id: string; title: string; version: string } & ({ digest: string } | { sha256: string });

function digestOf(profile: Identity): string {
  return "digest" in profile ? profile.digest : profile.sha256;
}

function isBuiltIn(profile: Identity): boolean {
  return BUILT_IN_PROFILES.some(({ digest }) => digest === digestOf(profile));
}

/** What must follow the profile's id or title wherever it is shown. Most profiles need nothing. */
export function editedSuffix(profile: Identity): string {
  return isEditedBuiltIn({ ...profile, digest: digestOf(profile) })
    ? ` (edited, ${digestMark(digestOf(profile))})`
    : "";
}

/** For a list to choose from, which may hold several edits of any profile. */
export function profileLabel(profile: Identity): string {
  if (isBuiltIn(profile)) return profile.title;
  const suffix = editedSuffix(profile) || ` (${digestMark(digestOf(profile))})`;
  return `${profile.title}, version ${profile.version}${suffix}`;
}
