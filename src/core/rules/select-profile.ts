import { isDefined, memoize, sortedUnique } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import { isDigest } from "../../crypto/digest.ts";
import type { TrustedRoot } from "../anchors/root.ts";
import type { Bundle } from "../format/bundle.ts";
import { DEFAULT_PROFILE } from "./profile/built-in.ts";
import type { Profile, TrustedProfiles } from "./profile/profile.ts";

export interface AppliedProfile {
  profile: Profile;
  /** Why this profile was applied. */
  basis: "reviewer" | "manifest" | "commitment" | "assumed";
}

/**
 * Takes the first of: the reviewer's choice, their preferred profile unless the case names another, and
 * the case's own.
 */
export function selectProfile(
  bundle: Bundle,
  profiles: TrustedProfiles,
  trusted: TrustedRoot | undefined,
): AppliedProfile {
  const { chosen, preferred, available } = profiles;
  if (chosen) return { profile: chosen, basis: "reviewer" };
  const committed = committedDigests(bundle);
  if (preferred && !namesAnother(preferred, trusted, committed))
    return { profile: preferred, basis: "reviewer" };
  return ownProfile(available, trusted, committed);
}

function namesAnother(
  { id, digest }: Profile,
  trusted: TrustedRoot | undefined,
  committed: readonly string[],
): boolean {
  if (trusted?.profileSha256 !== undefined) return trusted.profileSha256 !== digest;
  return (trusted?.profileId ?? id) !== id || (committed.length > 0 && !committed.includes(digest));
}

/**
 * Takes the first of: the profile named with the trusted root, the one that the bundle commits to, and the
 * default. A profile that is named but not loaded is an input error, because falling back to another would
 * judge the case by the wrong rules.
 */
function ownProfile(
  available: readonly Profile[],
  trusted: TrustedRoot | undefined,
  committed: readonly string[],
): AppliedProfile {
  const named = trusted && namedBy(trusted, available, committed);
  if (named) return { profile: named, basis: "manifest" };
  if (committed[0] === undefined) return { profile: DEFAULT_PROFILE, basis: "assumed" };
  const profile = available.find(({ digest }) => committed.includes(digest));
  return {
    profile: profile ?? askFor(`The bundle commits to a profile with the digest ${committed[0]}`),
    basis: "commitment",
  };
}

function namedBy(
  trusted: TrustedRoot,
  available: readonly Profile[],
  committed: readonly string[],
): Profile | undefined {
  const { profileSha256, profileId, source } = trusted;
  if (profileSha256 !== undefined) {
    const id = profileId === undefined ? "" : ` ${quote(profileId)}`;
    return (
      available.find(({ digest }) => digest === profileSha256) ??
      askFor(`${source} names the profile${id} with the digest ${profileSha256}`)
    );
  }
  if (profileId === undefined) return undefined;
  const versions = available.filter(({ id }) => id === profileId);
  if (versions.length <= 1) return versions[0] ?? askFor(`${source} names the profile ${quote(profileId)}`);
  const version = versions.find(({ digest }) => committed.includes(digest));
  if (version) return version;
  throw new InputError(
    `${source} names the profile ${quote(profileId)}, and several versions of it are loaded. Choose one.`,
  );
}

export const ASK_FOR_PROFILE =
  "Ask the records office for that file, and add it under Trust (on the command line, --profile FILE).";

function askFor(naming: string): never {
  throw new InputError(`${naming}, which is not at hand. ${ASK_FOR_PROFILE}`);
}

/** The profile digests that the events state. A malformed one is left for the profile check to report. */
const committedDigests: (bundle: Bundle) => string[] = memoize((bundle) =>
  sortedUnique(
    bundle.events.map(({ node }) => node.get("profile_commitment")?.string).filter(isDefined),
  ).filter(isDigest),
);
