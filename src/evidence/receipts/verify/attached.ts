// A message receipt inside a case bundle: the `content` of its entry is one receipt file's JSON.
import { quote } from "../../../base/text.ts";
import { keyName } from "../../../core/anchors/keys.ts";
import type { AttachedVerdict } from "../../../core/trust.ts";
import type { SignedBytes } from "../../../crypto/ed25519-batch.ts";
import type { JsonNode } from "../../../json/node.ts";
import { inconsistencies, malformation, readReceipt, signedPartOf } from "../read/receipt.ts";
import type { Pin } from "./signer.ts";

export function signedPartIn(content: JsonNode | undefined): SignedBytes | undefined {
  return content && !malformation(content) ? signedPartOf(readReceipt(content)) : undefined;
}

/** Several organizations sign within one case, so an unknown signer makes a receipt unverified, and not invalid. */
export function messageReceiptVerdict(
  content: JsonNode | undefined,
  signatureHolds: boolean,
  pins: readonly Pin[],
): AttachedVerdict {
  const invalid = (reason: string): AttachedVerdict => ({ standing: "invalid", reason });
  if (!content) return invalid("has no content");
  const malformed = malformation(content);
  if (malformed) return invalid(malformed.clause);
  const receipt = readReceipt(content);
  const [inconsistency] = inconsistencies(receipt);
  if (!signatureHolds) return invalid("has a signature that does not verify");
  if (inconsistency) return invalid(inconsistency.clause);
  const pin = pins.find(({ fingerprint }) => fingerprint === receipt.signer);
  const signer = !pin
    ? `a key that you have not pinned (${receipt.signer})`
    : `${quote(keyName(pin.key))}${pin.unusable ? `, which cannot be used because ${pin.unusable}` : ""}`;
  return {
    standing: pin && !pin.unusable ? "verified" : "unverified",
    reason: `records its task as ${quote(receipt.state)}, and is signed by ${signer}`,
    task: {
      id: receipt.taskId,
      contextId: undefined,
      state: receipt.state,
      completed: receipt.state === "completed",
    },
  };
}
