// A rulebook is for certain profiles, and the sealer chooses the profile. The built-in ones are always at hand, so
// sealing under one of them, or under none, must not switch off the reviewer's rules.
import { quote } from "../../../../base/text.ts";
import { checkOf, type FullCheck } from "../../../../report/check.ts";
import { BUILT_IN_PROFILES } from "../../../../trust/profile/built-in.ts";
import type { Profile, TrustedProfiles } from "../../../../trust/profile/profile.ts";
import type { Rulebook } from "../../../../trust/rulebook/rulebook.ts";
import { type Context, finding } from "../context.ts";

/** No check, unless the case holds every step of a profile of the reviewer's own whose rulebook was not applied. */
export function checkEvadedRulebooks(
  { profile, basis, byType, rulebooks: applied }: Context,
  { profiles, rulebooks = [] }: { profiles: TrustedProfiles; rulebooks?: readonly Rulebook[] },
): FullCheck[] {
  if (basis === "reviewer" || !BUILT_IN_PROFILES.includes(profile)) return [];
  const fits = (other: Profile): boolean =>
    !BUILT_IN_PROFILES.includes(other) &&
    other.claimType === profile.claimType &&
    [...other.types.values()].every(({ type, min }) => min === 0 || byType.has(type));
  const findings = rulebooks.flatMap((rulebook) => {
    if (applied.includes(rulebook)) return [];
    const meant = profiles.available.find((other) => rulebook.profiles?.includes(other.id) && fits(other));
    if (!meant) return [];
    return finding(
      "RULEBOOK_NOT_APPLIED",
      `The case holds every step of the profile ${quote(meant.id)}, but was judged under ${quote(profile.id)}, so the rulebook ${quote(rulebook.title)} was not applied.`,
    );
  });
  const summary = "A rulebook that seems to be meant for this case is for another profile";
  return findings.length > 0 ? [checkOf("rulebooks", "consistency", { findings, summary })] : [];
}
