import { formatNumber } from "../base/text.ts";
import type { Check, CheckStatus, Origin, Report, Result, TrafficFacts } from "./report.ts";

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

/** The source of the root that a what-if makes up for a copy with a supposed value. */
export const WHAT_IF = "the what-if";

type Rooted = Pick<Result, "simulation" | "given_root">;

export function hasSupposedRoot({ simulation, given_root: given }: Rooted): boolean {
  return simulation !== undefined && given?.source === WHAT_IF;
}

/** Completes "a root from …". */
export function originWords(result: Rooted, origin: Origin): string {
  return hasSupposedRoot(result) ? "a supposed sealing" : ORIGIN_WORDS[origin];
}

export const ORIGIN_WORDS: Record<Origin, string> = {
  "own-records": "our own records",
  custodian: "an independent custodian",
  signed: "a manifest that a trusted preserver signed",
  sender: "the sender of the bundle",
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
  if (decision === "INCONCLUSIVE" || (kind === "task-evidence" && !anchored)) return "open";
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

export function questionCodes({ open_questions = [] }: Pick<Result, "open_questions">): string[] {
  return open_questions.map(({ code }) => code);
}

/** The first that applies: 2 an input error, 1 a failed result or a value that two cases share, 3 an unanchored or inconclusive one or a capture in which nothing could be audited, else 0. */
export function exitStatus({
  errors,
  results,
  time_stamps: stamps = [],
}: Pick<Report, "errors" | "results" | "time_stamps">): 0 | 1 | 2 | 3 {
  const binding = results.filter((result) => !result.advisory);
  if (errors.length > 0) return 2;
  if (binding.some((result) => hasFailed(result) || result.shared_codes)) return 1;
  const isOpen = ({ traffic, anchored, decision }: Result): boolean =>
    traffic ? traffic.extent === "none" : !anchored || decision === "INCONCLUSIVE";
  // With nothing else open, the time-stamps are what was asked about.
  const isUndated =
    binding.length === 0 && stamps.some(({ status, covers }) => status !== "valid" || covers.length === 0);
  return binding.some(isOpen) || isUndated ? 3 : 0;
}

/** Whether a case is judged by a rule on its values. A rulebook that has no rule compares none. */
export function hasRules({ checks }: { checks: readonly Pick<Check, "id">[] }): boolean {
  return checks.some(({ id }) => id.startsWith("rule:"));
}

/** A layer's checks in a few words. One that had nothing to examine could not have failed, and is not counted. */
export function tallyOf(checks: readonly Pick<Check, "status">[]): { tone: Tone; words: string } {
  const having = (wanted: CheckStatus): number => checks.filter(({ status }) => status === wanted).length;
  const phrase = (status: CheckStatus): string[] =>
    having(status) > 0 ? [`${formatNumber(having(status))} ${STATUS_WORDS[status]}`] : [];
  const applied = having("PASS") + having("FAIL") + having("INCONCLUSIVE");
  const short = [...phrase("FAIL"), ...phrase("INCONCLUSIVE")];
  const outcome = short.length > 0 ? short : [applied > 1 ? "all passed" : "passed"];
  const parts = [
    ...(applied > 0 ? [[`${formatNumber(applied)} applied`, ...outcome].join(", ")] : []),
    ...phrase("NOT_CHECKED"),
  ];
  const worst = (["FAIL", "INCONCLUSIVE", "NOT_CHECKED", "PASS"] as const).find(
    (status) => having(status) > 0,
  );
  return { tone: STATUS_TONES[worst ?? "NOT_PRESENT"], words: parts.join("; ") || "none applied" };
}
