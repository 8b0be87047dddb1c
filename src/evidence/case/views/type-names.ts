import { memoize, memoizeShortWords } from "../../../base/collections.ts";
import { capitalize } from "../../../base/text.ts";
import type { Context } from "../../../core/context.ts";
import { labelOf } from "../../../core/rules/profile/profile.ts";
import { privacyOf } from "../explain/privacy.ts";

const PLAIN_WORDS = /^[a-z\d]{1,30}([_. -][a-z\d]{1,30}){0,7}$/i;

/**
 * An event type as a reader would say it: the profile's label, the rulebook's, or the type's own words.
 * A type that could be taken for one of the profile's stays in quotes.
 */
export function typeNameOf(context: Context, type: string): string {
  return namerOf(context)(type);
}

const namerOf: (context: Context) => (type: string) => string = memoize((context) => {
  const { profile, rulebooks } = context;
  const taken = new Set([...profile.types.values()].map(({ label }) => outlineOf(label)));
  return memoizeShortWords((type) => {
    if (profile.types.has(type)) return labelOf(profile, type);
    if (privacyOf(context).occursIn(type)) return labelOf(profile, privacyOf(context).mask(type));
    const name = rulebooks.find(({ labels }) => labels.has(type))?.labels.get(type) ?? inWords(type);
    return name === undefined || taken.has(outlineOf(name)) ? labelOf(profile, type) : name;
  });
});

/** Only for ASCII, because letters of other scripts can imitate any label. */
function inWords(type: string): string | undefined {
  if (!PLAIN_WORDS.test(type)) return undefined;
  return capitalize(
    type
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_.-]/g, " ")
      .toLowerCase(),
  );
}

/** The same for names that a hurried reader would not tell apart. */
function outlineOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\d]|s$/gu, "")
    .replace(/[i1]/g, "l")
    .replaceAll("0", "o")
    .replaceAll("rn", "m");
}
