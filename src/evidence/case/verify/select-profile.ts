import { isDefined, memoize, sortedUnique } from "../../../base/collections.ts";
import { InputError } from "../../../base/input-error.ts";
import { listOf, quote } from "../../../base/text.ts";
import { isDigest } from "../../../crypto/digest.ts";
import { DEFAULT_PROFILE } from "../../../trust/profile/built-in.ts";
import type { Profile } from "../../../trust/profile/profile.ts";
import type { RootRecord } from "../../../trust/root.ts";
import type { Bundle } from "../read/bundle.ts";

export interface AppliedProfile {
  profile: Profile;
  /** Who named it. */
  basis: "reviewer" | "manifest" | "commitment" | "assumed";
}

export const BASIS_WORDS: Record<AppliedProfile["basis"], string> = {
  reviewer: "chosen by the reviewer",
  manifest: "named with the trusted root",
  commitment: "committed to by the bundle",
  assumed: "assumed",
};

/** The profiles that the reviewer trusts, and the one that they chose, if any. */
export interface ProfileShelf {
  available: readonly Profile[];
  chosen: Profile | undefined;
}

/** A profile that is named but not at hand is asked for. Falling back would judge by the wrong rules. */
export function selectProfile(
  bundle: Bundle,
  shelf: ProfileShelf,
  manifest: RootRecord | undefined,
): AppliedProfile {
  if (shelf.chosen) return { profile: shelf.chosen, basis: "reviewer" };
  const committed = committedDigests(bundle);
  const named = manifest && namedBy(manifest, shelf.available, committed);
  if (named) return { profile: named, basis: "manifest" };
  if (committed[0] === undefined) return { profile: DEFAULT_PROFILE, basis: "assumed" };
  const profile = shelf.available.find(({ digest }) => committed.includes(digest));
  return {
    profile: profile ?? askFor(`The bundle commits to a profile with the digest ${committed[0]}`),
    basis: "commitment",
  };
}

/** By digest or by id. */
export function findProfile(available: readonly Profile[], name: string): Profile {
  const [found, another] = available.filter(({ id, digest }) => id === name || digest === name);
  if (another)
    throw new InputError(
      `Several loaded profiles have the id ${quote(name)}. Name the file or digest instead.`,
    );
  if (found) return found;
  throw new InputError(
    `There is no profile ${quote(name)}. At hand are ${listOf(
      available.map(({ id }) => id),
      8,
    )}.`,
  );
}

function namedBy(
  manifest: RootRecord,
  available: readonly Profile[],
  committed: readonly string[],
): Profile | undefined {
  const { profileSha256, profileId, source } = manifest;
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

function askFor(naming: string): never {
  throw new InputError(
    `${naming}, which is not at hand. Load that profile file as trust, or choose a profile.`,
  );
}

/** A malformed commitment names no profile: it simply mismatches. */
const committedDigests: (bundle: Bundle) => string[] = memoize((bundle) =>
  sortedUnique(
    bundle.events.map(({ node }) => node.get("profile_commitment")?.string).filter(isDefined),
  ).filter(isDigest),
);
