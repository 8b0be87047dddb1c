import { findingsByCheck } from "../../report/check.ts";
import { detailsOf, type EvidenceViews, type ResultDetails } from "../../views/details.ts";
import { CAPTURE_CATALOGUE, CASE_AUDIT_CATALOGUE } from "./catalogue.ts";
import { auditResult, type Identity } from "./explain/audit.ts";
import type { Audit } from "./verify/audit.ts";
import { delegationGraph } from "./views/graph.ts";
import { inspect } from "./views/inspect.ts";

export interface TrafficDetails extends ResultDetails {
  readonly audit: Audit;
}

const NO_VIEWS: EvidenceViews = { graph: () => ({ nodes: [], edges: [] }), inspect: () => undefined };

export function trafficDetails(audit: Audit, identity: Identity): TrafficDetails {
  const details = detailsOf(
    identity.parent ? CASE_AUDIT_CATALOGUE : CAPTURE_CATALOGUE,
    { result: auditResult(audit, identity), findings: findingsByCheck(audit.checks) },
    () => ({ graph: () => delegationGraph(audit), inspect: (key) => inspect(audit.traffic, key) }),
  );
  return { ...details, audit };
}

/** Only the result of a case's audit, without the traffic behind it. */
export function withoutViews({ result, findings }: ResultDetails): ResultDetails {
  return detailsOf(CASE_AUDIT_CATALOGUE, { result, findings }, () => NO_VIEWS);
}

export function isTraffic(details: ResultDetails): details is TrafficDetails {
  return "audit" in details;
}
