import type { Graph } from "../../graph/graph.ts";
import type { CodeEntry } from "../../report/catalogue.ts";
import type { ResultDetails } from "../../views/details.ts";
import type { Inspection, Preimage } from "../../views/inspection.ts";
import { CHECKS, type CheckId, DECISION_LIMITS, describeCode, QUALIFYING_NOTICES } from "./catalogue.ts";
import type { VerifiedCase } from "./result.ts";
import { graphOf } from "./views/graph.ts";
import { preimagesOf } from "./views/hashes.ts";
import { inspect } from "./views/inspect.ts";

export interface CaseDetails extends ResultDetails {
  readonly verified: VerifiedCase;
}

export function caseDetails(verified: VerifiedCase): CaseDetails {
  const { result, findings, causes, context } = verified;
  return {
    verified,
    result,
    findings,
    causes,
    limits: DECISION_LIMITS[result.decision],
    qualifiers: QUALIFYING_NOTICES.filter((code) => result.notices.includes(code)),
    describe: (code: string): CodeEntry => describeCode(code, context.profile),
    checkTitle: (id: string): string => CHECKS[id as CheckId].title,
    graph: (): Graph => graphOf(verified),
    inspect: (key: string): Inspection | undefined => inspect(verified, key),
    preimage: (key: string, hashId: string): Preimage | undefined =>
      preimagesOf(context, key).find(({ id }) => id === hashId)?.preimage,
  };
}

export function isCase(details: ResultDetails): details is CaseDetails {
  return details.result.kind === "case";
}
