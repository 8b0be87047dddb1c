import type { TrustedRoot } from "../../../core/anchors/root.ts";
import { type FullCheck, isOpenQuestion } from "../../../report/check.ts";
import type { Decision } from "../catalogue.ts";

/** The first that applies. Only the last line of this function can say SUPPORTED. */
export function decide(checks: readonly FullCheck[], trusted: TrustedRoot | undefined): Decision {
  if (checks.some(({ status }) => status === "FAIL")) return "REJECTED";
  if (!trusted) return "UNANCHORED";
  if (checks.some(({ findings }) => findings.some(isOpenQuestion))) return "INCONCLUSIVE";
  return "SUPPORTED";
}
