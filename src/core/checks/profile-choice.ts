// The sealer chooses the profile that a case names, and may choose a laxer one, or one that no rulebook is for.
import { quote } from "../../base/text.ts";
import { checkOf, type FullCheck } from "../../report/check.ts";
import { type Context, finding } from "../context.ts";
import { BUILT_IN_PROFILES } from "../rules/profile/built-in.ts";
import type { Profile, TrustedProfiles } from "../rules/profile/profile.ts";
import type { Rulebook } from "../rules/rulebook/rulebook.ts";

interface Expected {
  profiles: TrustedProfiles;
  rulebooks?: readonly Rulebook[];
}

/** There is no such check unless the reviewer seems to have meant another profile for this case. */
export function checkProfileChoice(context: Context, expected: Expected): FullCheck[] {
  const doubt =
    context.basis !== "reviewer" && (passedOver(context, expected) ?? evadedRules(context, expected));
  if (!doubt) return [];
  const findings = [
    finding("PROFILE_IN_DOUBT", `The case was judged under ${quote(context.profile.id)}, ${doubt}.`),
  ];
  return [
    checkOf("profile-choice", "reconstruction", {
      findings,
      summary: "Another profile may be the one that holds",
    }),
  ];
}

/** A profile that the trusted root names is the word of the reviewer's own records. */
function passedOver({ profile, basis }: Context, { profiles: { preferred } }: Expected): string | undefined {
  return basis === "commitment" && preferred !== profile && preferred?.claimType === profile.claimType
    ? `which only the bundle names, and not under ${quote(preferred.id)}, which you apply to such claims`
    : undefined;
}

/** A built-in profile is always at hand, whereas the reviewer loaded any other on purpose. */
function evadedRules(context: Context, { profiles, rulebooks = [] }: Expected): string | undefined {
  const { profile, byType } = context;
  if (!BUILT_IN_PROFILES.includes(profile)) return undefined;
  const fits = (other: Profile): boolean =>
    !BUILT_IN_PROFILES.includes(other) &&
    other.claimType === profile.claimType &&
    [...other.types.values()].every(({ type, min }) => min === 0 || byType.has(type));
  const unused = rulebooks.filter((rulebook) => !context.rulebooks.includes(rulebook));
  const meant = profiles.available.find(
    (other) => unused.some((rulebook) => rulebook.profiles?.includes(other.id)) && fits(other),
  );
  return (
    meant &&
    `so the rules for ${quote(meant.id)} were not applied, although it holds every step of that profile`
  );
}
