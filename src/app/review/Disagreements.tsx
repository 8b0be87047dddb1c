import { Scale } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { count } from "../../base/text.ts";
import { sidesText } from "../../review/reviewer.ts";
import { disagreementsIn } from "../../review/standing.ts";
import type { Summary } from "../engine/summary.ts";
import { openResult, showTab } from "../store/selection.ts";
import { activeReviewer, rowWithId, useStore } from "../store/store.ts";
import { Link, Scroller, Text } from "../ui/index.ts";

/** Stays above the queue for as long as reviewers disagree on an open result. */
export function Disagreements({ summary }: { summary: Summary }): ReactNode {
  const reviewer = useStore(activeReviewer);
  const open = useMemo(
    () =>
      disagreementsIn(reviewer).flatMap((one) => {
        const row = rowWithId(summary, one.resultId);
        return row ? { ...one, row } : [];
      }),
    [reviewer, summary],
  );
  if (open.length === 0) return null;
  const show = (id: string): void => {
    showTab("review");
    openResult(id);
  };
  return (
    <Scroller label="Disagreements" className="problems">
      <div className="strip open" data-testid="disagreements">
        <Scale />
        <div>
          <strong>Reviewers disagree on {count(open.length, "result")}.</strong>
          {open.map(({ row, positions }) => (
            <p key={row.id}>
              <Link onClick={() => show(row.id)}>{row.subject}</Link> <Text>{sidesText(positions)}</Text>
            </p>
          ))}
        </div>
      </div>
    </Scroller>
  );
}
