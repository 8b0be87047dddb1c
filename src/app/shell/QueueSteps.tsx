import { ChevronLeft, ChevronRight, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { count, formatNumber } from "../../base/text.ts";
import type { Summary } from "../engine/summary.ts";
import { useQueueIds } from "../queue/view.ts";
import { openResult } from "../store/selection.ts";
import { openRowIn, useStore } from "../store/store.ts";
import { Button, IconButton } from "../ui/index.ts";
import { discrepanciesElsewhere } from "./Problems.tsx";

/** The way to the queue, and from one result to the next as the queue is sorted and filtered. */
export function QueueSteps({ summary }: { summary: Summary }): ReactNode {
  const open = useStore(openRowIn);
  const onQueue = useStore(({ openId }) => openId === undefined);
  const ids = useQueueIds(summary);
  if (summary.rows.length < (summary.reconciliation.length > 0 ? 1 : 2)) return null;
  const at = open ? ids.indexOf(open.id) : -1;
  const [previous, next] = [ids[at - 1], ids[at + 1]];
  const unreconciled = onQueue ? 0 : discrepanciesElsewhere(summary, open).length;
  return (
    <nav className="queue-steps row" aria-label="Results">
      <Button className="quiet" aria-current={onQueue} onClick={() => openResult(undefined)}>
        Queue{" "}
        <span className="muted">
          {at >= 0
            ? `${formatNumber(at + 1)} of ${formatNumber(ids.length)}`
            : count(summary.rows.length, "result")}
        </span>{" "}
        {unreconciled > 0 && (
          <span className="pill row open" title="The bundles and the list of roots do not line up.">
            <TriangleAlert /> {count(unreconciled, "discrepancy", "discrepancies")}
          </span>
        )}
      </Button>
      <IconButton
        icon={ChevronLeft}
        label="Previous result"
        disabled={previous === undefined}
        onClick={() => openResult(previous)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next result"
        disabled={next === undefined}
        onClick={() => openResult(next)}
      />
    </nav>
  );
}
