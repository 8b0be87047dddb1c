import { sortedUnique } from "../base/collections.ts";
import { isFailure, isOpenQuestion, statusOf } from "../core/findings.ts";
import type { Check, CheckStatus, Finding, Result } from "./report.ts";

const REPORTED_FINDINGS = 1000;

/** A check with every one of its findings. The report keeps only the first of them. */
export interface FullCheck extends Omit<Check, "findings" | "finding_count"> {
  findings: Finding[];
}

/** What the function behind a check returns. `checkOf` derives the status from it. */
export interface Outcome {
  findings: Finding[];
  summary: string;
  /** The status when nothing failed, if that is not a pass. */
  short?: Exclude<CheckStatus, "PASS" | "FAIL">;
}

export function notChecked(summary: string): Outcome {
  return { findings: [], summary, short: "NOT_CHECKED" };
}

export function checkOf(id: string, layer: string, { findings, summary, short }: Outcome): FullCheck {
  return { id, layer, status: statusOf(findings, short), summary, findings };
}

export function findingsIn(checks: readonly Pick<FullCheck, "findings">[]): Finding[] {
  return checks.flatMap(({ findings }) => findings);
}

/** Failures, then open questions, then the other notices. */
export function failuresFirst<T extends Pick<Finding, "severity" | "open_question">>(
  items: readonly T[],
): T[] {
  const rank = (item: T): number => (isFailure(item) ? 0 : isOpenQuestion(item) ? 1 : 2);
  return items.toSorted((a, b) => rank(a) - rank(b));
}

/** Every finding, by the id of its check. A check without findings is left out. */
export type FindingsByCheck = ReadonlyMap<string, readonly Finding[]>;

export function findingsByCheck(checks: readonly FullCheck[]): FindingsByCheck {
  return new Map(checks.flatMap(({ id, findings }) => (findings.length > 0 ? [[id, findings]] : [])));
}

export function reportedCheck({ id, layer, status, summary, findings }: FullCheck): Check {
  return {
    id,
    layer,
    status,
    summary,
    findings: failuresFirst(findings).slice(0, REPORTED_FINDINGS),
    finding_count: findings.length,
  };
}

export function codesOf(
  findings: readonly Pick<Finding, "code" | "severity">[],
): Pick<Result, "reason_codes" | "notices"> {
  const codes = (failed: boolean): string[] =>
    sortedUnique(findings.filter((finding) => isFailure(finding) === failed).map(({ code }) => code));
  return { reason_codes: codes(true), notices: codes(false) };
}
