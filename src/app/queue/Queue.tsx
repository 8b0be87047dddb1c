import { type ReactNode, useState } from "react";
import { pageOf } from "../../base/paging.ts";
import { count, formatNumber } from "../../base/text.ts";
import { uncomparedSentence } from "../../review/queue/queue.ts";
import type { Summary } from "../engine/summary.ts";
import { PatternNotices } from "../patterns/PatternNotices.tsx";
import { Button, Pager, Scroller, ToneIcon } from "../ui/index.ts";
import type { Line } from "./lines.ts";
import { QueueTable } from "./QueueTable.tsx";
import { QueueToolbar } from "./QueueToolbar.tsx";
import { Reconciliation } from "./Reconciliation.tsx";
import { SelectionForm } from "./SelectionForm.tsx";
import { changeView, NO_FILTERS, needsDeciding, useQueueLines, useView } from "./view.ts";

const PAGE_SIZE = 50;

export function Queue({ summary }: { summary: Summary }): ReactNode {
  const { shown, ...view } = useView();
  const queueLines = useQueueLines(summary);
  const { lines, columns, found, values } = queueLines;
  const [ticked, setTicked] = useState<ReadonlySet<string | undefined>>(new Set());
  const selectable = found.filter(({ entry }) => entry.id !== undefined);
  // A case that a filter has hidden since it was ticked must get no disposition.
  const selected = selectable.filter(({ entry }) => ticked.has(entry.id));
  const select = (some: readonly Line[]): void => setTicked(new Set(some.map(({ entry }) => entry.id)));
  const page = pageOf(found, view.page, PAGE_SIZE);
  const { tone } = summary.totals;
  const uncompared = uncomparedSentence(summary.queue);
  return (
    <div className="result fill queue">
      <section className={`banner column ${tone}`} aria-label="Totals">
        <div className="verdict row" role="status">
          <h2 className="row">
            <ToneIcon tone={tone} /> Queue
          </h2>
          <p className="grow" data-testid="totals">
            {summary.totals.sentence}
          </p>
          <Progress lines={lines} />
        </div>
        {uncompared && <p className="small toned open">{uncompared}</p>}
        <Reconciliation discrepancies={summary.reconciliation} />
      </section>
      <PatternNotices />
      <QueueToolbar {...queueLines} />
      <Scroller label="Queue" className="grow" showing={JSON.stringify(view)}>
        <QueueTable
          lines={page.items}
          columns={columns.filter(({ key, isUsual }) => shown[key] ?? isUsual)}
          values={values}
          selection={{ selectable, selected, select }}
        />
        {values && found.length === 0 && (
          <p className="placeholder">Nothing in the queue matches this filter.</p>
        )}
      </Scroller>
      <div className="toolbar queue-footer no-print">
        {selected.length > 0 && <SelectionForm selected={selected} onDone={() => select([])} />}
        <span className="grow" />
        {found.length < lines.length && (
          <Button className="link word" onClick={() => changeView(NO_FILTERS)}>
            Clear the filters
          </Button>
        )}
        <span className="muted word" role="status">
          {values && found.length <= PAGE_SIZE && count(found.length, "row")}
        </span>
        <Pager {...page} onChange={(next) => changeView({ page: next })} />
      </div>
    </div>
  );
}

function Progress({ lines }: { lines: readonly Line[] }): ReactNode {
  const results = lines.filter(({ entry }) => entry.id !== undefined).length;
  const decided = results - lines.filter(needsDeciding).length;
  const disputed = lines.filter(({ status }) => status === "disputed").length;
  return (
    <label className="row word small" data-testid="progress">
      {formatNumber(decided)} of {formatNumber(results)} decided
      {disputed > 0 && `, ${count(disputed, "disagreement")}`}
      <progress value={decided} max={results} />
    </label>
  );
}
