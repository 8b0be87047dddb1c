// Task Evidence wherever it lies: in a file of its own, in a capture, or in a case's exchanges and receipts.

import { readPreserved } from "../../a2a/preserved.ts";
import { counter } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import type { JsonNode } from "../../json/node.ts";
import type { AttachedVerdict } from "../../report/attached.ts";
import { authoritySetting, type Trust } from "../../trust/resolve.ts";
import type { EvidenceItem } from "../../verify/admit-evidence.ts";
import type { Found } from "../../verify/judge.ts";
import type { Bundle } from "../case/read/bundle.ts";
import type { Submission } from "../case/second-files.ts";
import { entriesOfKind } from "../receipts/embedded.ts";
import { taskEvidenceDetails } from "./details.ts";
import { mayShowExtension, type TaskEvidence, taskEvidenceIn, taskEvidenceInCapture } from "./find.ts";
import { attachedVerdict } from "./verify/attached.ts";
import type { FoundEvidence } from "./verify/verify.ts";

export interface TaskEvidenceResults {
  found: Found[];
  /** For the `task_evidence` entries of a case, by hash. */
  verdictsIn: (submission: Pick<Submission, "id" | "bundle">) => [string, AttachedVerdict][];
}

const NO_EVIDENCE: AttachedVerdict = {
  standing: "invalid",
  reason: "does not hold the evidence of exactly one Task",
};

/** All together, because a fork or a citation takes two records. */
export function* verifyTaskEvidence(
  items: readonly EvidenceItem[],
  submissions: readonly Pick<Submission, "id" | "bundle">[],
  trust: Pick<Trust, "keys" | "asOf" | "expectedIssuer" | "expectedAuthority">,
): Job<TaskEvidenceResults> {
  const found = [items.flatMap(foundInItem)];
  for (const { id, bundle } of submissions)
    found.push(attachedTo(id, bundle), yield* inExchanges(id, bundle));
  const expectedIssuer = trust.expectedAuthority ?? trust.expectedIssuer;
  const allDetails = yield* taskEvidenceDetails(found.flat(), { ...trust, expectedIssuer });
  const byId = new Map(allDetails.map((details) => [details.result.id, details]));
  const itemsById = new Map(items.map((item) => [item.id, [item]]));
  const alsoUsed = [authoritySetting(trust)];
  return {
    found: allDetails.map((details) => ({ details, items: itemsById.get(details.result.id), alsoUsed })),
    verdictsIn: ({ id, bundle }: Pick<Submission, "id" | "bundle">): [string, AttachedVerdict][] =>
      entriesOfKind(bundle, "task_evidence").map(({ hash }) => {
        const details = byId.get(attachedId(id, hash));
        return [hash, details ? attachedVerdict(details, expectedIssuer) : NO_EVIDENCE];
      }),
  };
}

function foundInItem({ id, record, content }: EvidenceItem): FoundEvidence[] {
  if (content.kind === "task-evidence") return [{ id, advisory: false, evidence: content.evidence }];
  return content.kind === "capture"
    ? numbered(id, taskEvidenceInCapture(content.capture, record.name), false)
    : [];
}

/** Inside a case it is advisory: what it means for the decision is in the case's own codes. */
function* inExchanges(id: string, { exchanges }: Bundle): Job<FoundEvidence[]> {
  const first = exchanges.find(({ node }) => mayShowExtension(node));
  if (!first) return [];
  return numbered(id, taskEvidenceInCapture(yield* readPreserved(exchanges), first.input), true);
}

function numbered(parent: string, all: readonly TaskEvidence[], advisory: boolean): FoundEvidence[] {
  return all.map((evidence, index) => ({ id: `${parent}/task-${index + 1}`, parent, advisory, evidence }));
}

function attachedId(caseId: string, hash: string): string {
  return `${caseId}/receipt-${hash}`;
}

function attachedTo(parent: string, bundle: Bundle): FoundEvidence[] {
  const timesSeen = counter<string>();
  return entriesOfKind(bundle, "task_evidence").flatMap(({ node, input, path, hash }) => {
    const content = node.get("content");
    const evidence = content && timesSeen(hash) === 1 && unlessAmbiguous(content, input, `${path}/content`);
    return evidence ? { id: attachedId(parent, hash), parent, advisory: true, evidence } : [];
  });
}

/** Inside a sealed case this is a fault of the receipt, and not of the file. */
function unlessAmbiguous(content: JsonNode, input: string, path: string): TaskEvidence | undefined {
  try {
    return taskEvidenceIn(content, input, path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
