import type { Job } from "../../base/job.ts";
import { findingsByCheck } from "../../report/check.ts";
import { detailsOf, type ResultDetails } from "../../views/details.ts";
import { TASK_CATALOGUE } from "./catalogue.ts";
import { resultOf } from "./explain/result.ts";
import type { LocatedJson } from "./read/located-json.ts";
import type { TaskTrust } from "./verify/anchors.ts";
import { checksOf } from "./verify/checks.ts";
import { isSigned } from "./verify/signed.ts";
import { checkTogether } from "./verify/together.ts";
import { type FoundEvidence, type Verified, verifyAlone } from "./verify/verify.ts";
import { detailViewsOf } from "./views/detail-views.ts";
import { chainGraph } from "./views/graph.ts";
import { inspect, preimageAt } from "./views/inspect.ts";

export interface TaskDetails extends ResultDetails {
  /** The payload, if the signature holds over it. */
  readonly signed: LocatedJson | undefined;
}

/** Verifies all the open Task Evidence at once, because some findings compare two records. Keeps the order. */
export function* taskEvidenceDetails(found: readonly FoundEvidence[], trust: TaskTrust): Job<TaskDetails[]> {
  const all: Verified[] = [];
  // Signatures are slow, so there is a pause after each record.
  for (const one of found) {
    yield { stage: "Verifying Task Evidence", done: all.length, total: found.length };
    all.push(verifyAlone(one, trust));
  }
  checkTogether(all);
  return all.map(taskDetails);
}

function taskDetails(verified: Verified): TaskDetails {
  const checks = checksOf(verified);
  const details = detailsOf(
    TASK_CATALOGUE,
    { result: resultOf(verified, checks), findings: findingsByCheck(checks) },
    (marking) => ({
      graph: () => chainGraph(verified, marking),
      inspect: (key) => inspect(verified, marking, key),
      preimage: (key, hashId) => preimageAt(verified, marking, key, hashId),
      detailViews: () => detailViewsOf(verified),
    }),
  );
  return { ...details, signed: isSigned(verified) ? verified.record.sealed : undefined };
}
