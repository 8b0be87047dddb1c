import { MASK, maskText, secretsIn } from "../../../a2a/secrets.ts";
import { memoize } from "../../../base/collections.ts";
import type { Traffic } from "../verify/traffic.ts";

/** Masks by pattern, and also wherever a credential from elsewhere in the capture turns up as a plain word. */
export const maskerFor: (traffic: Traffic) => (text: string) => string = memoize(({ calls }) => {
  const known = new Set(
    calls.flatMap(({ credentials, raw }) => [...credentials, ...(raw.request ? secretsIn(raw.request) : [])]),
  );
  return (text: string): string =>
    known.has(text)
      ? MASK
      : maskText(text).replace(/[\w~+-][\w.~+/=-]{4,}[\w~+=-]/g, (word) => (known.has(word) ? MASK : word));
});
