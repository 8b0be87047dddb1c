import { InputError } from "./input-error.ts";
import { quote } from "./text.ts";

/** An option that is ignored in silence is a check that is never made. The error names those that begin with the same word. */
export function refuseUnknownOptions(given: readonly string[], known: readonly string[]): void {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const firstWord = (name: string): string | undefined => /[a-z]+/.exec(name)?.[0];
  const alike = known.filter((name) => firstWord(name) === firstWord(unknown));
  const hint = alike.length > 0 ? ` Did you mean ${alike.join(" or ")}?` : "";
  throw new InputError(`Unknown option ${quote(unknown)}.${hint}`);
}
