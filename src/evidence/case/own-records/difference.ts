import type { CaseEvent } from "../../../core/format/model.ts";

export type DifferenceKind =
  /** These three are the lists of a `Statement`. */
  | "disowned"
  | "omitted"
  | "later"
  /** The bundle says more than the records do, so the event is neither confirmed nor disowned. */
  | "unvouched"
  /** Likewise, but for want of something in the records, such as the end of a task. */
  | "unseen"
  /** A call is sealed with a member that only its other end can have stated. It is confirmed all the same. */
  | "added"
  /** Two honest ends may differ so. */
  | "harmless";

export interface Difference {
  kind: DifferenceKind;
  eventId: string;
  /** Undefined for a record that was not sealed. */
  sealed: CaseEvent | undefined;
  /** Addressed to the party. It names ids and members, and holds no value. */
  message: string;
}

export type Remark = Pick<Difference, "kind" | "message">;
