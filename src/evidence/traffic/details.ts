import type { Graph } from "../../graph/graph.ts";
import type { Result } from "../../report/report.ts";
import { causesByCode, type ResultDetails } from "../../views/details.ts";
import type { Inspection } from "../../views/inspection.ts";
import { describeTrafficCode, isWeakness, WEAKNESSES } from "./catalogue.ts";
import { type Audit, resultOf } from "./verify/audit.ts";
import { delegationGraph } from "./views/graph.ts";
import { inspect } from "./views/inspect.ts";

export interface TrafficDetails extends ResultDetails {
  readonly audit: Audit;
}

export function trafficDetails(
  audit: Audit,
  identity: Pick<Result, "id" | "inputs" | "subject" | "parent">,
): TrafficDetails {
  return {
    audit,
    result: resultOf(audit, identity),
    findings: new Map(audit.checks.map(({ id, findings }) => [id, findings])),
    causes: causesByCode(
      audit.checks.flatMap(({ findings }) => findings),
      describeTrafficCode,
    ),
    limits: identity.parent
      ? "This audit stands beside the case's decision and never changes it. A weakness is a gap in the protocol, and shows no intent."
      : "Anyone can edit a capture, and it shows only what it holds. A weakness is a gap in the protocol that compliant parties can fall into, and shows no intent.",
    qualifiers: [],
    describe: describeTrafficCode,
    checkTitle: (id: string): string => (isWeakness(id) ? `${id} ${WEAKNESSES[id].title}` : "Task lifecycle"),
    graph: (): Graph => delegationGraph(audit),
    inspect: (key: string): Inspection | undefined => inspect(audit.traffic, key),
    preimage: (): undefined => undefined,
  };
}

export function isTraffic(details: ResultDetails): details is TrafficDetails {
  return details.result.kind === "traffic";
}
