import { memoize } from "../../../base/collections.ts";
import type { Finding } from "../../../report/report.ts";
import type { ResultDetails } from "../../../views/details.ts";
import { abridge, type Overview, overviewOf } from "../../../views/overview.ts";
import type { OpenResults } from "../open-results.ts";

const FINDINGS_PER_CODE = 10;

const shortOverviewOf: (details: ResultDetails) => Overview = memoize((details) =>
  overviewOf(details, FINDINGS_PER_CODE),
);

export function overview(open: OpenResults, id: string): Overview {
  return shortOverviewOf(open.details(id));
}

export function audit(open: OpenResults, id: string): Overview {
  return shortOverviewOf(open.audit(id)[0]);
}

export function findings(
  open: OpenResults,
  id: string,
  checkId: string,
  code: string,
  limit: number,
): Finding[] {
  return (open.details(id).findings.get(checkId) ?? [])
    .filter((finding) => finding.code === code)
    .slice(0, limit)
    .map(abridge);
}
