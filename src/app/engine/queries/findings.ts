import { memoize, unique } from "../../../base/collections.ts";
import {
  casesAmong,
  eventAt,
  isCase,
  makersOfLacking,
  organizationStatedBy,
  type SummaryValue,
  summaryValuesOf,
} from "../../../evidence/case/index.ts";
import { OUTSIDER } from "../../../report/audience.ts";
import type { Finding } from "../../../report/report.ts";
import type { ResultDetails } from "../../../views/details.ts";
import { findingsWithCode, type Layer, layersOf } from "../../../views/layers.ts";
import { type CauseOverview, type Overview, overviewOf } from "../../../views/overview.ts";
import type { OpenResults } from "../open-results.ts";

const FINDINGS_PER_CODE = 10;

const shortOverviewOf: (details: ResultDetails) => Overview = memoize((details) =>
  overviewOf(details.wordedFor?.(OUTSIDER) ?? details, FINDINGS_PER_CODE),
);

/** It holds no private value and names no other case, because a note quotes its findings and travels with the case. */
export function overview(open: OpenResults, id: string): Overview {
  return shortOverviewOf(open.details(id));
}

export async function audit(open: OpenResults, id: string): Promise<Overview> {
  const [details] = await open.audit(id);
  return shortOverviewOf(details);
}

/** How many kinds of fault the audit of a case observed. */
export async function observedFaults(open: OpenResults, id: string): Promise<number> {
  return (await open.caseAudit(id))?.result.reason_codes.length ?? 0;
}

// The answers below hold private values, and are for the screen only.

export function layers(open: OpenResults, id: string): Layer[] {
  return layersOf(open.details(id), FINDINGS_PER_CODE);
}

export function causes(open: OpenResults, id: string): CauseOverview[] {
  return overviewOf(open.details(id), FINDINGS_PER_CODE).causes;
}

/** The organizations whose records a broken rule compares. Rules run only on records that are as they were sealed. */
export function parties(open: OpenResults, id: string, code: string): string[] {
  const details = open.details(id);
  if (!isCase(details)) return [];
  const { context } = details.verified;
  const keys = findingsWithCode(details, code, FINDINGS_PER_CODE).flatMap(({ values, nodes }) =>
    values ? nodes : [],
  );
  const events = keys.flatMap((key) => eventAt(context.model, key) ?? []);
  return unique(events.flatMap((event) => organizationStatedBy(event, context) ?? []));
}

export function whoShouldHave(open: OpenResults, id: string, code: string): string[] {
  const details = open.details(id);
  const others = casesAmong(open.evaluation?.allDetails.values());
  return isCase(details) ? makersOfLacking(details.verified, code, others) : [];
}

export function findings(open: OpenResults, id: string, code: string, limit: number): Finding[] {
  return findingsWithCode(open.details(id), code, limit);
}

/** Empty unless the rules were run: an altered case is not headed by its altered values. */
export function caseHeader(open: OpenResults, id: string): SummaryValue[] {
  const details = open.details(id);
  return isCase(details) && details.result.summary_values ? summaryValuesOf(details.verified.context) : [];
}
