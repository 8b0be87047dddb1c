import type { ReactNode } from "react";
import { count, formatNumber, quote } from "../../base/text.ts";
import type { EventRow } from "../../evidence/case/views/index.ts";
import { captionOf, type GraphElement } from "../../graph/graph.ts";
import { ElementLink } from "../details/ElementLink.tsx";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { usePage, useRemembered } from "../store/memory.ts";
import { useStore } from "../store/store.ts";
import { Button, Checkbox, Hash, Input, Note, Pager, Scroller, Table, Text, useReveal } from "../ui/index.ts";

// The table uses pages and not a virtual list, because screen readers and printers need the rows in the DOM.
const PAGE_SIZE = 100;
const HEADINGS = ["Step", "Event", "Organization", "Date", "Rests on", "Status", "Recorded hash"];

export function EventsPane({ id, row }: PaneProps): ReactNode {
  const [text, setText] = useRemembered(row.id, "event search", "");
  const [failingOnly, setFailingOnly] = useRemembered(row.id, "failing events only", false);
  const [page, setPage] = usePage(row.id, "events");
  const table = useQuery("events", id, { text, failingOnly, page, pageSize: PAGE_SIZE });
  const searching = table !== undefined && table.text !== text;
  const filter = (wanted: string, onlyFailing: boolean): void => {
    setText(wanted);
    setFailingOnly(onlyFailing);
    setPage(0);
  };
  return (
    <>
      <div className="toolbar no-print">
        <Input
          type="search"
          className="grow"
          aria-label="Search events"
          placeholder="Search the table, a hash or any value"
          value={text}
          onChange={(typed) => filter(typed, failingOnly)}
        />
        <Checkbox className="word" checked={failingOnly} onChange={(checked) => filter(text, checked)}>
          Failing only
        </Checkbox>
        <span className="muted word" role="status" data-searching={searching || undefined}>
          {searching
            ? "Searching…"
            : table && `${formatNumber(table.matches)} of ${count(table.total, "row")}`}
        </span>
        {table && <Pager page={table.page} pageSize={PAGE_SIZE} total={table.matches} onChange={setPage} />}
      </div>
      {table?.matches === 0 ? (
        <div className="placeholder">
          <Text as="p">{nothingFound(table.text.trim(), failingOnly)}</Text>
          {table.total > 0 && <Button onClick={() => filter("", false)}>Show all events</Button>}
        </div>
      ) : (
        <Scroller label="Events table" showing={`${table?.page} ${failingOnly} ${table?.text}`}>
          <Table className="data events" headings={HEADINGS}>
            {table?.rows.map((line) => (
              <EventLine key={line.node.key} row={line} />
            ))}
          </Table>
        </Scroller>
      )}
    </>
  );
}

function nothingFound(text: string, failingOnly: boolean): string {
  if (text) return `No ${failingOnly ? "failing " : ""}event holds ${quote(text)}.`;
  return failingOnly ? "No event fails." : "The bundle holds no events.";
}

function EventLine({ row: { node, note, status, event, links, moreLinks } }: { row: EventRow }): ReactNode {
  const key = useStore(({ selection }) => selection.key);
  const selected = key === node.key || links.some(({ edge }) => edge.key === key);
  return (
    <tr ref={useReveal<HTMLTableRowElement>(selected)} className={selected ? "selected" : undefined}>
      <td>{event?.sequence ?? "–"}</td>
      <th scope="row">
        <ElementLink target={{ key: node.key }}>{node.title}</ElementLink>
        <Note>{note}</Note>
      </th>
      <td>
        <Text>{event?.organization ?? "–"}</Text>
        {event && event.actor !== event.organization && <Note>{event.actor}</Note>}
      </td>
      <td className="word">{event?.date ?? "–"}</td>
      <td>
        {links.map(({ edge, from }) => (
          <p key={edge.key}>
            <ElementLink target={{ key: edge.key }}>{from || "(empty id)"}</ElementLink>{" "}
            <Caption element={edge} />
          </p>
        ))}
        {moreLinks > 0 && <p className="muted small">and {formatNumber(moreLinks)} more</p>}
      </td>
      <td>
        {node.mark === "none" || node.mark === "compared" ? (
          <span className="muted small">{status}</span>
        ) : (
          <Caption element={node} />
        )}
      </td>
      <td className="word">{event && <Hash value={event.hash} short />}</td>
    </tr>
  );
}

function Caption({ element }: { element: GraphElement }): ReactNode {
  return (
    element.mark !== "none" && (
      <span className={`small toned ${element.mark === "failure" ? "bad" : "open"}`}>
        {captionOf(element)}
      </span>
    )
  );
}
