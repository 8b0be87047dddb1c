import { sortedUnique } from "../base/collections.ts";
import type { Check, Finding, Result } from "./report.ts";

const REPORTED_FINDINGS = 1000;

/** A check with every one of its findings. The report keeps only the first of them. */
export interface FullCheck<F extends Finding = Finding> extends Omit<Check, "findings" | "finding_count"> {
  findings: F[];
}

export function isFailure(finding: Finding): boolean {
  return finding.severity === "failure";
}

export function reportedCheck({ findings, ...check }: FullCheck): Check {
  const ordered = findings.filter(isFailure).concat(findings.filter((finding) => !isFailure(finding)));
  return { ...check, findings: ordered.slice(0, REPORTED_FINDINGS), finding_count: findings.length };
}

export function codesOf(findings: readonly Finding[]): Pick<Result, "reason_codes" | "notices"> {
  const codes = (failed: boolean): string[] =>
    sortedUnique(findings.filter((finding) => isFailure(finding) === failed).map(({ code }) => code));
  return { reason_codes: codes(true), notices: codes(false) };
}
