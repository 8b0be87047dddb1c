import type { Job } from "../../base/job.ts";
import { causesByCode, type ResultDetails } from "../../views/details.ts";
import { preimageOf } from "../../views/preimage.ts";
import { describeTaskCode, TASK_CHECKS, TASK_LIMITS, type TaskCheck } from "./catalogue.ts";
import type { LocatedJson } from "./read/located-json.ts";
import { Anchors, type TaskTrust } from "./verify/anchors.ts";
import { checksOf, resultOf } from "./verify/result.ts";
import { checkTogether } from "./verify/together.ts";
import { type FoundEvidence, type Verified, verifyAlone } from "./verify/verify.ts";
import { detailViewsOf } from "./views/detail-views.ts";
import { chainGraph } from "./views/graph.ts";
import { inspect, partFor } from "./views/inspect.ts";
import { laidOpen } from "./views/parts.ts";

const QUALIFYING_NOTICES: readonly string[] = ["evidence-failed", "evidence-not-produced"];

export interface TaskDetails extends ResultDetails {
  /** The payload, if the signature holds over it. */
  readonly signed: LocatedJson | undefined;
}

/** One details for each, in order. Some findings need two records, so all that are open come together. */
export function* taskEvidenceDetails(found: readonly FoundEvidence[], trust: TaskTrust): Job<TaskDetails[]> {
  const anchors = new Anchors(trust);
  const all: Verified[] = [];
  // Signatures are slow, so there is a pause after each record.
  for (const one of found) {
    yield { stage: "Verifying Task Evidence", done: all.length, total: found.length };
    all.push(verifyAlone(one, anchors));
  }
  checkTogether(all);
  return all.map(detailsOf);
}

function detailsOf(verified: Verified): TaskDetails {
  const checks = checksOf(verified);
  const findings = new Map(checks.map((check) => [check.id, check.findings]));
  const isSigned = verified.properties.producerSignature.status === "PASS";
  const result = resultOf(verified, checks);
  return {
    result,
    signed: isSigned ? verified.record?.sealed : undefined,
    findings,
    causes: causesByCode([...findings.values()].flat(), describeTaskCode),
    limits: TASK_LIMITS,
    qualifiers: QUALIFYING_NOTICES.filter((code) => result.notices.includes(code)),
    describe: describeTaskCode,
    checkTitle: (id) => TASK_CHECKS[id as TaskCheck].title,
    graph: () => chainGraph(verified, findings),
    inspect: (key) => inspect(verified, findings, key),
    preimage: (key, hashId) => {
      const row = laidOpen(verified, partFor(key)).hashes.find(({ id }) => id === hashId);
      return row && preimageOf(row.hash.bytes, row.madeFrom?.node);
    },
    detailViews: () => detailViewsOf(verified),
  };
}
