// Which profile the Seal dialog seals under. It never falls back to another than the one that a file names.
import { quote } from "../../base/text.ts";
import { BUILT_IN_PROFILES } from "../../core/rules/profile/built-in.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import type { SealPreview } from "../engine/sealing.ts";
import { openRowIn, type State, summaryIn } from "../store/store.ts";

/** That of the case on screen, or else the reviewer's choice, that of the open cases, or the last that was added. */
export function profileInUse(
  state: State,
  profiles: readonly [ProfileSummary, ...ProfileSummary[]],
): ProfileSummary {
  const summary = summaryIn(state);
  const wanted = [
    openRowIn(state)?.profileDigest,
    summary?.chosenProfile,
    summary?.preferredProfile,
    summary?.rows.find(({ profileDigest }) => profileDigest)?.profileDigest,
    profiles.findLast(({ digest }) => !BUILT_IN_PROFILES.some((builtIn) => builtIn.digest === digest))
      ?.digest,
  ];
  return (
    wanted.flatMap((name) => profiles.find(({ id, digest }) => digest === name || id === name) ?? [])[0] ??
    profiles[0]
  );
}

/** The profile that the files name or hold, or else why it cannot be used. Undefined if they leave it open. */
export function profileOfFiles(
  { sealed, mapping, profiles: brought }: SealPreview,
  profiles: readonly ProfileSummary[],
): ProfileSummary | string | undefined {
  const [committed] = sealed?.digests ?? [];
  const advice = "which is not at hand. Add its file";
  if (committed)
    return (
      profiles.find(({ digest }) => digest === committed) ?? `The sealed cases commit to a profile ${advice}.`
    );
  const named = mapping?.profile_id;
  if (named === undefined) return brought.at(-1);
  return (
    profiles.findLast(({ id, digest }) => id === named || digest === named) ??
    `The mapping is for the profile ${quote(named)}, ${advice}, or choose another.`
  );
}
