import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { groupBy } from "../../base/collections.ts";
import { count, formatNumber } from "../../base/text.ts";
import type { Summary } from "../engine/summary.ts";
import { openResult } from "../store/selection.ts";
import { Button, keyed, Pager, Scroller, Text, ToneIcon } from "../ui/index.ts";
import type { Column, Line } from "./lines.ts";
import { Reconciliation } from "./Reconciliation.tsx";
import { COLUMNS, changeView, HEADINGS, useQueueLines, useView, type View } from "./view.ts";

const PAGE_SIZE = 100;

export function Queue({ summary }: { summary: Summary }): ReactNode {
  const view = useView();
  const { lines, found, outcome, values } = useQueueLines(summary);
  const byOutcome = groupBy(lines, (line) => line.outcome);
  const page = Math.min(view.page, Math.max(0, Math.ceil(found.length / PAGE_SIZE) - 1));
  const { tone } = summary.totals;
  return (
    <div className="result fill">
      <section className={`banner column ${tone}`} aria-label="Totals">
        <div className="verdict row" role="status">
          <h2>
            <ToneIcon tone={tone} /> Queue
          </h2>
          <p data-testid="totals">{summary.totals.sentence}</p>
        </div>
        <Reconciliation discrepancies={summary.reconciliation} />
      </section>
      <div className="toolbar no-print">
        <Button aria-pressed={outcome === undefined} onClick={() => changeView({ outcome: undefined })}>
          All {formatNumber(lines.length)}
        </Button>
        {[...byOutcome].map(([name, all]) => (
          <Button key={name} aria-pressed={outcome === name} onClick={() => changeView({ outcome: name })}>
            <ToneIcon tone={all[0].tone} /> {name} {formatNumber(all.length)}
          </Button>
        ))}
        <input
          type="search"
          className="grow"
          aria-label="Filter the queue"
          placeholder="Filter by case, code, file or value"
          autoComplete="off"
          value={view.text}
          onChange={({ target }) => changeView({ text: target.value })}
        />
        <span className="muted word" role="status">
          {values && found.length <= PAGE_SIZE && count(found.length, "row")}
        </span>
        <Pager
          page={page}
          pageSize={PAGE_SIZE}
          total={found.length}
          onChange={(next) => changeView({ page: next })}
        />
      </div>
      <Scroller label="Queue" showing={`${page} ${outcome} ${view.text}`}>
        <table className="data" data-testid="queue">
          <thead>
            <tr>
              {COLUMNS.map((column) => (
                <SortHeading key={column} column={column} view={view} />
              ))}
            </tr>
          </thead>
          <tbody>
            {keyed(
              found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
              (line) => line.id ?? line.subject,
            ).map(([key, line]) => (
              <QueueLine key={key} line={line} value={values?.get(line.id ?? "")} />
            ))}
          </tbody>
        </table>
        {values && found.length === 0 && (
          <p className="placeholder">Nothing in the queue matches this filter.</p>
        )}
      </Scroller>
    </div>
  );
}

function SortHeading({ column, view }: { column: Column; view: View }): ReactNode {
  const active = view.column === column;
  return (
    <th aria-sort={active ? (view.descending ? "descending" : "ascending") : undefined}>
      <Button className="sort" onClick={() => changeView({ column, descending: active && !view.descending })}>
        {HEADINGS[column]} {active && (view.descending ? <ArrowDown /> : <ArrowUp />)}
      </Button>
    </th>
  );
}

/** `value` is the one by which the search found the case. */
function QueueLine({ line, value }: { line: Line; value: string | undefined }): ReactNode {
  const subject = <Text>{line.subject || "(no case id)"}</Text>;
  return (
    <tr>
      <th scope="row" className="subject">
        {line.id === undefined ? (
          subject
        ) : (
          <Button className="link" onClick={() => openResult(line.id)}>
            {subject}
          </Button>
        )}
        {value !== undefined && (
          <Text as="div" className="small muted">
            {value}
          </Text>
        )}
      </th>
      <td>
        <span className={`row word toned ${line.tone}`}>
          <ToneIcon tone={line.tone} /> {line.outcome}
        </span>
      </td>
      <Text as="td" className="codes">
        {line.codes}
      </Text>
      <td className="codes">{line.qualifiers}</td>
      <td className="small toned open">{line.flags}</td>
      <Text as="td" className="small muted file">
        {line.input}
      </Text>
      <td className="small">{line.disposition}</td>
    </tr>
  );
}
