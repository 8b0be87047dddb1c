import { auditIdOf } from "../../../evidence/traffic/index.ts";
import type { Finding } from "../../../report/report.ts";
import type { Inspection, Preimage } from "../../../views/inspection.ts";
import { findingsByElement } from "../../../views/marking.ts";
import { onScreen } from "../../../views/layers.ts";
import type { OpenResults } from "../open-results.ts";

const FINDINGS_PER_ELEMENT = 30;

export function inspect(
  open: OpenResults,
  id: string,
  key: string,
): (Inspection & { findings: Finding[] }) | null {
  // A task or an entry that is selected within a case belongs to the case's audit.
  const own = open.details(id);
  const ownInspection = own.inspect(key);
  const details = ownInspection ? own : (open.evaluation?.allDetails.get(auditIdOf(id)) ?? own);
  const inspection = ownInspection ?? details.inspect(key);
  const findings = findingsByElement(details.findings).get(key) ?? [];
  return inspection
    ? { ...inspection, findings: findings.slice(0, FINDINGS_PER_ELEMENT).map(onScreen) }
    : null;
}

export function preimage(open: OpenResults, id: string, key: string, hashId: string): Preimage | undefined {
  return open.details(id).preimage(key, hashId);
}
