import type { Row } from "../engine/summary.ts";
import type { PaneProps } from "../result/pane-props.ts";

/** The other submissions and editions of a case that are open. For a what-if copy, its original is one. */
export function otherCopies({ id, row, summary }: PaneProps): Row[] {
  return [...summary.rows, ...summary.innerRows].filter(
    (other) =>
      other.id !== id &&
      other.kind === "case" &&
      (other.committedCase === row.committedCase || other.subject === row.subject),
  );
}
