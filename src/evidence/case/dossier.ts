import type { Graph } from "../../graph/graph.ts";
import type { CodeEntry } from "../../result/catalogue.ts";
import type { Dossier } from "../../result/dossier.ts";
import type { Inspection, Preimage } from "../../result/inspection.ts";
import { CHECKS, type CheckId, DECISION_LIMITS, describeCode, QUALIFYING_NOTICES } from "./catalogue.ts";
import type { VerifiedCase } from "./verify.ts";
import { graphOf } from "./views/graph.ts";
import { preimagesOf } from "./views/hashes.ts";
import { inspect } from "./views/inspect.ts";

export interface CaseDossier extends Dossier {
  readonly verified: VerifiedCase;
}

export function caseDossier(verified: VerifiedCase): CaseDossier {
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

export function isCase(dossier: Dossier): dossier is CaseDossier {
  return dossier.result.kind === "case";
}
