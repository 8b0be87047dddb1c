// The sealer chooses the profile that a case names, and may choose a laxer one, or one that no rulebook is for.

import type { Context } from "../context.ts";
import type { Facts } from "../facts.ts";
import { finding, type Outcome } from "../findings.ts";
import { BUILT_IN_PROFILES } from "../rules/profile/built-in.ts";
import type { Profile } from "../rules/profile/profile.ts";

/** There is no such check unless the reviewer seems to have meant another profile for this case. */
export function checkProfileChoice(context: Context): Outcome | undefined {
  const doubt = context.basis === "reviewer" ? undefined : (passedOver(context) ?? evadedRules(context));
  return doubt && { findings: [finding("PROFILE_IN_DOUBT", doubt)], examined: 1 };
}

/** A profile that the trusted root names is the word of the reviewer's own records. */
function passedOver({ profile, basis, trust }: Context): Facts | undefined {
  const { preferred } = trust.profiles;
  return basis === "commitment" && preferred !== profile && preferred?.claimType === profile.claimType
    ? { kind: "profile passed over", meant: preferred.id }
    : undefined;
}

/** A built-in profile is always at hand, whereas the reviewer loaded any other on purpose. */
function evadedRules(context: Context): Facts | undefined {
  const { profiles, rulebooks = [] } = context.trust;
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
  return meant && { kind: "rules evaded", meant: meant.id };
}
