// Task Evidence wherever it lies: in a file of its own, in a capture, or in a case's exchanges and receipts.
import { readPreserved } from "../../a2a/preserved.ts";
import { counter, memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import type { AttachedVerdict } from "../../core/trust.ts";
import type { JsonNode } from "../../json/node.ts";
import { statedIn } from "../../trust/stated.ts";
import { trustFileOfTaskSettings } from "../../trust/task-settings.ts";
import {
  atOnce,
  type Container,
  type Embedded,
  type Entry,
  type EvidenceKind,
  entriesOfKind,
  type JsonFile,
  type LooseReceipt,
  type Read,
  type Run,
} from "../kind.ts";
import { type TaskDetails, taskEvidenceDetails } from "./details.ts";
import { taskEvidenceInCapture } from "./read/transport/capture.ts";
import { taskEvidenceIn } from "./read/transport/document.ts";
import type { TaskEvidence } from "./read/transport/evidence.ts";
import { mayShowExtension } from "./read/transport/task-view.ts";
import { attachedVerdict } from "./verify/attached.ts";
import type { FoundEvidence } from "./verify/verify.ts";

export interface TaskContent {
  evidence: TaskEvidence;
  document: JsonNode;
}

export const taskKind: EvidenceKind<TaskContent> = {
  id: "task",
  recognize: atOnce(recognize),
  trustIn: ({ record, content: { evidence } }) =>
    evidence.offeredTrust && statedIn(trustFileOfTaskSettings(evidence.offeredTrust), record.name),
  receiptsIn,
  verifyEmbedded,
  verify: async (_, run) =>
    [...(await verifyAll(run)).values()].map((details) => ({ details, trustUsed: TRUST_USED })),
};

const NO_EVIDENCE: AttachedVerdict = {
  standing: "invalid",
  reason: "does not hold the evidence of exactly one Task",
};

function recognize(file: JsonFile): TaskContent | undefined {
  if (file.shape !== "document" || file.family) return undefined;
  const evidence = taskEvidenceIn(file.document, file.name);
  return evidence && { evidence, document: file.document };
}

const TRUST_USED = [
  "task-producer-key",
  "task-log-key",
  "registration-service-key",
  "as_of",
  "expected_authority",
];

/** By result id. All that is open is verified together, because a fork or a citation takes two records. */
const verifyAll: (run: Run) => Promise<Map<string, TaskDetails>> = memoize(async (run) => {
  const found = [
    run
      .itemsOf(taskKind)
      .map(({ id, content }): FoundEvidence => ({ id, advisory: false, evidence: content.evidence })),
  ];
  for (const container of run.containers)
    found.push(inReceipts(container), await run.runner.run(inTraffic(container)));
  const all = await run.runner.run(taskEvidenceDetails(found.flat(), run.trust));
  return new Map(all.map((details) => [details.result.id, details]));
});

async function verifyEmbedded(container: Container, run: Run): Promise<Embedded> {
  const entries = entriesOfKind(container, "task_evidence");
  if (entries.length === 0) return { verdicts: [], trustUsed: [] };
  const all = await verifyAll(run);
  const verdicts = entries.map((entry): Embedded["verdicts"][number] => {
    const details = all.get(idOf(entry, container));
    return [entry.hash, details ? attachedVerdict(details, run.trust.expectedAuthority) : NO_EVIDENCE];
  });
  return { verdicts, trustUsed: TRUST_USED };
}

/** Inside a case it is advisory: what it means for the decision is in the case's own codes. */
function* inTraffic(container: Container): Job<FoundEvidence[]> {
  if (container.names && !mayShowExtension(container.names)) return [];
  const { itemId: parent, inputs, exchanges, capture } = container;
  const input = capture ? inputs[0] : exchanges.find(({ node }) => mayShowExtension(node.tape.keys))?.input;
  if (input === undefined) return [];
  const all = taskEvidenceInCapture(capture ?? (yield* readPreserved(exchanges)), input);
  const advisory = !capture;
  return all.map((evidence, index) => ({ id: `${parent}/task-${index + 1}`, parent, advisory, evidence }));
}

function idOf({ hash }: Entry, { itemId }: Container): string {
  return `${itemId}/receipt-${hash}`;
}

function inReceipts(container: Container): FoundEvidence[] {
  const timesSeen = counter<string>();
  return entriesOfKind(container, "task_evidence").flatMap((entry) => {
    const evidence = timesSeen(entry.hash) === 1 && evidenceIn(entry);
    return evidence ? { id: idOf(entry, container), parent: container.itemId, advisory: true, evidence } : [];
  });
}

/** An entry that holds two Tasks is a fault of the receipt, and no reason to refuse the whole case. */
function evidenceIn({ node, input, path }: Entry): TaskEvidence | undefined {
  const content = node.get("content");
  try {
    return content && taskEvidenceIn(content, input, `${path}/content`);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function receiptsIn({
  record,
  content: { evidence, document },
}: Read<TaskContent>): Promise<LooseReceipt[]> {
  const taskId = evidence.bundles[0]?.get("taskEvidencePayload")?.text("taskId");
  if (taskId === undefined)
    throw new InputError("This holds no Task Evidence bundle to attach.", record.name);
  return [{ kind: "task_evidence", content: document, taskId, input: record.name, optional: false }];
}
