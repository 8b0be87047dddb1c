// A rulebook that came inside an archive or a saved review cannot be closed alone, so its edited version sets it aside.
import type { Diagnostics } from "../report/diagnostics.ts";
import type { TrustSource } from "../trust/resolve.ts";
import type { VerificationInputs } from "./inputs.ts";

export function withoutReplaced(
  sources: readonly TrustSource[],
  files: VerificationInputs["trust"],
  diagnostics: Diagnostics,
): TrustSource[] {
  return sources.map(({ origin, stated }) => {
    const rulebooks = stated.rulebooks?.filter(({ digest, source }) => {
      const edited = files.find(({ replaces }) => replaces?.includes(digest));
      if (edited)
        diagnostics.note(
          source,
          "skipped",
          `Its rulebook was edited, and ${edited.name} is used in its place.`,
        );
      return !edited;
    });
    return { origin, stated: rulebooks ? { ...stated, rulebooks } : stated };
  });
}
