import type { FullCheck } from "../../../report/check.ts";
import type { TrustedRoot } from "../../../trust/root.ts";

/** Any failed check rejects. Evidence that fails none is `accepted` only under a trusted root. */
export function decide<Accepted extends string>(
  checks: readonly FullCheck[],
  trusted: TrustedRoot | undefined,
  accepted: Accepted,
): Accepted | "REJECTED" | "UNANCHORED" {
  if (checks.some(({ status }) => status === "FAIL")) return "REJECTED";
  return trusted ? accepted : "UNANCHORED";
}
