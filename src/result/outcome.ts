import type { CheckStatus, Report, Result } from "./report.ts";

export const STATUS_WORDS: Record<CheckStatus, string> = {
  PASS: "passed",
  FAIL: "failed",
  NOT_PRESENT: "not present",
  NOT_CHECKED: "not checked",
  INCONCLUSIVE: "inconclusive",
};

export const STATUS_MARKS: Record<CheckStatus, string> = {
  PASS: "✓",
  FAIL: "✕",
  NOT_PRESENT: "–",
  NOT_CHECKED: "?",
  INCONCLUSIVE: "?",
};

export type Tone = "good" | "bad" | "open" | "plain";

export const STATUS_TONES: Record<CheckStatus, Tone> = {
  PASS: "good",
  FAIL: "bad",
  NOT_CHECKED: "open",
  INCONCLUSIVE: "open",
  NOT_PRESENT: "plain",
};

export const TONE_MARKS: Record<Tone, string> = { good: "✓", bad: "✕", open: "?", plain: "•" };

type Verdict = Pick<Result, "kind" | "decision" | "reason_codes" | "anchored">;

export function toneOf({ decision, reason_codes, anchored }: Verdict): Tone {
  if (reason_codes.length > 0) return "bad";
  // Inclusion must not look like support.
  if (decision === null || decision === "INCLUDED") return "plain";
  return anchored ? "good" : "open";
}

/** The decision, or for evidence that gets none, a word for what was found. */
export function outcomeOf({ decision, reason_codes }: Verdict): string {
  return decision ?? (reason_codes.length > 0 ? "FAULTS OBSERVED" : "NO FAULT OBSERVED");
}

function hasFailed(result: Result): boolean {
  return result.reason_codes.length > 0 || result.checks.some((check) => check.status === "FAIL");
}

/** The first that applies: 2 an input error, 1 a failed result, 3 an unanchored one, else 0. */
export function exitStatus({ errors, results }: Pick<Report, "errors" | "results">): 0 | 1 | 2 | 3 {
  const binding = results.filter((result) => !result.advisory);
  if (errors.length > 0) return 2;
  if (binding.some(hasFailed)) return 1;
  return binding.some((result) => !result.anchored && result.kind !== "traffic") ? 3 : 0;
}
