import { preimageOf } from "../../a2a/preimage.ts";
import type { Task } from "../../base/task.ts";
import { causesByCode, type Dossier } from "../../result/dossier.ts";
import { describeTaskCode, TASK_CHECKS, TASK_LIMITS, type TaskCheck } from "./catalogue.ts";
import { Anchors, type TaskTrust } from "./checks/anchors.ts";
import { checkTogether } from "./checks/together.ts";
import { checksOf, resultOf } from "./result.ts";
import type { Spot } from "./spot.ts";
import { type FoundEvidence, type Verified, verifyAlone } from "./verify.ts";
import { exhibitsOf } from "./views/exhibits.ts";
import { chainGraph } from "./views/graph.ts";
import { inspect, partFor } from "./views/inspect.ts";
import { laidOpen } from "./views/parts.ts";

const QUALIFYING_NOTICES: readonly string[] = ["evidence-failed", "evidence-not-produced"];

export interface TaskDossier extends Dossier {
  /** The payload, if the signature holds over it. */
  readonly signed: Spot | undefined;
}

/** One dossier for each, in order. Some findings need two records, so all that are open come together. */
export function* taskEvidenceDossiers(
  found: readonly FoundEvidence[],
  trust: TaskTrust,
): Task<TaskDossier[]> {
  const anchors = new Anchors(trust);
  const all: Verified[] = [];
  // Signatures are slow, so there is a pause after each record.
  for (const one of found) {
    yield { stage: "Verifying Task Evidence", done: all.length, total: found.length };
    all.push(verifyAlone(one, anchors));
  }
  checkTogether(all);
  return all.map(dossierOf);
}

function dossierOf(verified: Verified): TaskDossier {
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
    exhibits: () => exhibitsOf(verified),
  };
}
