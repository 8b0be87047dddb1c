import type { Check, CheckStatus, Report, Result, TrafficFacts } from "./report.ts";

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

/** Lower comes first in a queue. */
export const URGENCY: Record<Tone, number> = { bad: 0, open: 1, plain: 2, good: 3 };

export const STATUS_TONES: Record<CheckStatus, Tone> = {
  PASS: "good",
  FAIL: "bad",
  NOT_CHECKED: "open",
  INCONCLUSIVE: "open",
  NOT_PRESENT: "plain",
};

export const TONE_MARKS: Record<Tone, string> = { good: "✓", bad: "✕", open: "?", plain: "•" };

type Verdict = Pick<Result, "kind" | "decision" | "reason_codes" | "anchored" | "traffic"> & {
  checks: readonly Pick<Check, "status">[];
};

export function toneOf(result: Verdict): Tone {
  const { kind, decision, anchored } = result;
  if (hasFailed(result)) return "bad";
  if (kind === "task-evidence" && !anchored) return "open";
  if ((result.traffic?.extent ?? "whole") !== "whole") return "open";
  // Inclusion must not look like support.
  if (decision === null || decision === "INCLUDED") return "plain";
  return anchored ? "good" : "open";
}

const WITHOUT_FAULT: Record<NonNullable<TrafficFacts["extent"]>, string> = {
  whole: "NO FAULT OBSERVED",
  part: "PARTLY AUDITED",
  none: "NOTHING COULD BE AUDITED",
};

/** The decision, or for evidence that gets none, a word for what was found. */
export function outcomeOf(result: Verdict): string {
  if (result.decision !== null) return result.decision;
  if (hasFailed(result)) return "FAULTS OBSERVED";
  return result.kind === "task-evidence"
    ? "SEE PROPERTIES"
    : WITHOUT_FAULT[result.traffic?.extent ?? "whole"];
}

export function hasFailed(result: Verdict): boolean {
  return result.reason_codes.length > 0 || result.checks.some((check) => check.status === "FAIL");
}

/** For a list of results. A property of Task Evidence fails with no reason code, and is named instead. */
export function failedCodes({ kind, checks, reason_codes }: Result): string[] {
  if (kind !== "task-evidence") return reason_codes;
  const properties = checks.filter(({ id, findings }) => findings.some(({ code }) => code === id));
  return [...properties.map(({ id }) => id), ...reason_codes];
}

/** The first that applies: 2 an input error, 1 a failed result or a value that two cases share, 3 an unanchored one or a capture in which nothing could be audited, else 0. */
export function exitStatus({ errors, results }: Pick<Report, "errors" | "results">): 0 | 1 | 2 | 3 {
  const binding = results.filter((result) => !result.advisory);
  if (errors.length > 0) return 2;
  if (binding.some((result) => hasFailed(result) || result.shared_codes)) return 1;
  return binding.some(({ traffic, anchored }) => (traffic ? traffic.extent === "none" : !anchored)) ? 3 : 0;
}
