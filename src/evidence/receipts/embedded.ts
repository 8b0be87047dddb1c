// The entries of a bundle's `receipts`, each judged by the verifier of its own kind.
import type { Runner } from "../../base/job.ts";
import { verifyAllEd25519 } from "../../crypto/ed25519-batch.ts";
import type { AttachedVerdict } from "../../report/attached.ts";
import type { Trust } from "../../trust/resolve.ts";
import type { Bundle, Hashed } from "../case/read/bundle.ts";
import { messageReceiptVerdict, signedPartIn } from "./verify/attached.ts";
import { pinsFor } from "./verify/signer.ts";

export function entriesOfKind({ receipts }: Bundle, kind: string): Hashed[] {
  return receipts.filter(({ node }) => node.get("kind")?.is(kind));
}

/** By the entry's hash. */
export async function judgeMessageReceipts(
  bundle: Bundle,
  trust: Pick<Trust, "keys" | "asOf">,
  runner: Runner,
): Promise<[string, AttachedVerdict][]> {
  const entries = entriesOfKind(bundle, "message_receipt");
  const holds = await verifyAllEd25519(entries, ({ node }) => signedPartIn(node.get("content")), runner);
  const pins = pinsFor("receipt-signer", trust);
  return entries.map(({ node, hash }, index) => [
    hash,
    messageReceiptVerdict(node.get("content"), holds[index] === true, pins),
  ]);
}
