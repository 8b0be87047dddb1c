/** What the verifier of another kind says about an entry of a bundle's `receipts`. */
export interface AttachedVerdict {
  /** "unverified" is sound in itself, but signed by no trusted key. */
  standing: "verified" | "unverified" | "invalid";
  /** Completes "The receipt …", with no full stop. */
  reason: string;
  /** The task that the receipt is for, where its signed part says. */
  taskId: string | undefined;
  /** The result that lays the receipt open. */
  resultId: string | undefined;
}
