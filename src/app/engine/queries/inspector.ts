import { eventAt, isCase } from "../../../evidence/case/index.ts";
import { recordOf } from "../../../evidence/case/views/index.ts";
import type { Finding } from "../../../report/report.ts";
import type { FactRecord } from "../../../views/facts.ts";
import type { Inspection, Preimage } from "../../../views/inspection.ts";
import { findingsByElement } from "../../../views/marking.ts";
import { abridge } from "../../../views/overview.ts";
import type { OpenResults } from "../open-results.ts";

const FINDINGS_PER_ELEMENT = 30;

export interface Inspected extends Inspection {
  findings: Finding[];
  /** For an event of a case: its content, as a reader sees it. */
  record: FactRecord | undefined;
}

export async function inspect(open: OpenResults, id: string, key: string): Promise<Inspected | null> {
  // A task or an entry that is selected within a case belongs to the case's audit.
  const own = open.details(id);
  const ownInspection = own.inspect(key);
  const details = ownInspection ? own : ((await open.caseAudit(id)) ?? own);
  const inspection = ownInspection ?? details.inspect(key);
  const findings = findingsByElement(details.findings).get(key) ?? [];
  if (!inspection) return null;
  const event = isCase(own) ? eventAt(own.verified.context.model, key) : undefined;
  return {
    ...inspection,
    findings: findings.slice(0, FINDINGS_PER_ELEMENT).map(abridge),
    record: event && recordOf(open.case(id), event),
  };
}

export function preimage(open: OpenResults, id: string, key: string, hashId: string): Preimage | undefined {
  return open.details(id).preimage(key, hashId);
}
