// The receipts that lie on the desk beside the drafts, for sealing to attach.

import { InputError } from "../base/input-error.ts";
import type { Runner } from "../base/job.ts";
import { malformation, textAt } from "../evidence/receipts/read/receipt.ts";
import { readStore, type Store } from "../evidence/receipts/read/store.ts";
import type { EvidenceItem } from "../verify/admit-evidence.ts";
import type { Content } from "../verify/open/content.ts";
import type { LooseReceipt } from "./attach.ts";

export async function looseReceiptsIn(
  items: readonly EvidenceItem[],
  runner: Runner,
): Promise<LooseReceipt[]> {
  const found: LooseReceipt[][] = [];
  for (const {
    content,
    record: { name: input },
  } of items) {
    if (content.kind === "store") found.push(lastReceiptsOf(await readStore(input, content.files, runner)));
    if (content.kind === "task-evidence") found.push([ofTaskEvidence(content, input)]);
    if (content.kind === "message-receipt") {
      const fault = malformation(content.receipt);
      if (fault) throw new InputError(`This message receipt ${fault.clause}.`, input);
      const taskId = textAt(content.receipt, "task_uuid");
      found.push([{ kind: "message_receipt", content: content.receipt, taskId, input, optional: false }]);
    }
  }
  return found.flat();
}

/** A thread's last receipt is the one that says how its task ended. */
function lastReceiptsOf({ folders }: Store): LooseReceipt[] {
  return [...folders.values()]
    .flatMap(({ byTask }) => [...byTask.values()].flatMap((thread) => thread.slice(-1)))
    .map(({ node, taskId, input }) => ({
      kind: "message_receipt",
      content: node,
      taskId,
      input,
      optional: true,
    }));
}

function ofTaskEvidence(
  { evidence, document }: Content & { kind: "task-evidence" },
  input: string,
): LooseReceipt {
  const taskId = evidence.bundles[0]?.get("taskEvidencePayload")?.text("taskId");
  if (taskId === undefined) throw new InputError("This holds no Task Evidence bundle to attach.", input);
  return { kind: "task_evidence", content: document, taskId, input, optional: false };
}
