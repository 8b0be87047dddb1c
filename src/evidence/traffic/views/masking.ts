import { MASK, maskText, secretsIn } from "../../../a2a/secrets.ts";
import { memoize } from "../../../base/collections.ts";
import { CUT, cutValueFinder } from "../../../base/cut-values.ts";
import type { Mask } from "../../../report/mask.ts";
import { LONGEST_SHOWN } from "../../../views/fields.ts";
import type { Traffic } from "../verify/traffic.ts";

const WORD = /[\w~+-][\w.~+/=-]{4,}[\w~+=-]/g;

/**
 * Masks by pattern, and also wherever a credential from elsewhere in the capture turns up as a plain word, or
 * its start before a cut.
 */
export const maskerFor: (traffic: Traffic) => Mask = memoize(({ calls }) => {
  const known = new Set(
    calls.flatMap(({ credentials, raw }) => [...credentials, ...(raw.request ? secretsIn(raw.request) : [])]),
  );
  const cutLength = cutValueFinder(known, LONGEST_SHOWN);
  const withEndMasked = (piece: string): string => {
    const length = cutLength(piece);
    return length > 0 ? piece.slice(0, -length) + MASK : piece;
  };
  return (text: string): string => {
    if (known.has(text)) return MASK;
    const pieces = maskText(text)
      .replace(WORD, (word) => (known.has(word) ? MASK : word))
      .split(CUT);
    return pieces.slice(0, -1).map(withEndMasked).join("") + pieces.at(-1);
  };
});
