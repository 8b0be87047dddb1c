/** What the verifier of another kind says about an entry of a bundle's `receipts`. */
export interface AttachedVerdict {
  /** "unverified" is sound in itself, but signed by no trusted key. */
  standing: "verified" | "unverified" | "invalid";
  /** Completes "The receipt …", with no full stop. */
  reason: string;
  /** What its signed part says of its task, as far as it says. */
  task?: { id: string; contextId: string | undefined; state: string; completed: boolean };
  /** The result that lays the receipt open. */
  resultId?: string;
}
