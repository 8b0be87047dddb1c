// Bernstein's message receipts, in their .sdd folder or inside a case, and its capability cards.
import { InputError } from "../../base/input-error.ts";
import type { Runner } from "../../base/job.ts";
import { verifyAllEd25519 } from "../../crypto/ed25519-batch.ts";
import {
  atOnce,
  type Container,
  type Embedded,
  type EvidenceKind,
  entriesOfKind,
  type JsonFile,
  type LooseReceipt,
  type Read,
  type Run,
} from "../kind.ts";
import type { ReceiptsContent } from "./content.ts";
import { gatherFolders, isHmacKeyOf, sddLayout } from "./folders.ts";
import { isCapabilityCard, readCapabilityCard } from "./read/card.ts";
import { looksLikeReceipt, malformation, textAt } from "./read/receipt.ts";
import { readStore } from "./read/store.ts";
import { THREAD_TRUST, verifyThreadsAndCards } from "./threads.ts";
import { messageReceiptVerdict, signedPartIn } from "./verify/attached.ts";
import { pinsFor } from "./verify/signer.ts";

export const receiptsKind: EvidenceKind<ReceiptsContent> = {
  id: "receipts",
  recognize: atOnce(recognize),
  layout: sddLayout,
  gather: gatherFolders,
  isSecretOf: (content, key) => content.type === "folder" && isHmacKeyOf(content.files, key),
  receiptsIn,
  verifyEmbedded,
  verify: verifyThreadsAndCards,
};

function recognize(file: JsonFile): ReceiptsContent | undefined {
  if (file.shape !== "document" || file.family) return undefined;
  const { document } = file;
  if (looksLikeReceipt(document)) return { type: "lone-receipt", receipt: document };
  return isCapabilityCard(document) ? { type: "card", card: readCapabilityCard(document) } : undefined;
}

async function verifyEmbedded(container: Container, { trust, runner }: Run): Promise<Embedded> {
  const entries = entriesOfKind(container, "message_receipt");
  if (entries.length === 0) return { verdicts: [], trustUsed: [] };
  const holds = await verifyAllEd25519(entries, ({ node }) => signedPartIn(node.get("content")), runner);
  const pins = pinsFor("receipt-signer", trust);
  const verdicts = entries.map(({ node, hash }, index): Embedded["verdicts"][number] => [
    hash,
    messageReceiptVerdict(node.get("content"), holds[index] === true, pins),
  ]);
  return { verdicts, trustUsed: THREAD_TRUST };
}

async function receiptsIn(
  { record: { name }, content }: Read<ReceiptsContent>,
  runner: Runner,
): Promise<LooseReceipt[]> {
  const kind = "message_receipt";
  if (content.type === "lone-receipt") {
    const fault = malformation(content.receipt);
    if (fault) throw new InputError(`This message receipt ${fault.clause}.`, name);
    const taskId = textAt(content.receipt, "task_uuid");
    return [{ kind, content: content.receipt, taskId, input: name, optional: false }];
  }
  if (content.type !== "folder") return [];
  const { folders } = await readStore(name, content.files, runner);
  // A thread's last receipt is the one that says how its task ended.
  return [...folders.values()]
    .flatMap(({ byTask }) => [...byTask.values()].flatMap((thread) => thread.slice(-1)))
    .map(({ node, taskId, input }) => ({ kind, content: node, taskId, input, optional: true }));
}
