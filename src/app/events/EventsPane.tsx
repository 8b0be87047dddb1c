import { type ReactNode, useState } from "react";
import { count, formatNumber } from "../../base/text.ts";
import type { EventRow } from "../../evidence/case/views/event-table.ts";
import { captionOf, type GraphElement } from "../../graph/graph.ts";
import { ElementLink } from "../details/ElementLink.tsx";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { useStore } from "../store/store.ts";
import { Checkbox, Hash, Pager, Scroller, Table, Text, useReveal } from "../ui/index.ts";

// The table uses pages and not a virtual list, because screen readers and printers need the rows in the DOM.
const PAGE_SIZE = 100;

export function EventsPane({ id }: PaneProps): ReactNode {
  const [text, setText] = useState("");
  const [failingOnly, setFailingOnly] = useState(false);
  const [page, setPage] = useState<number | string>(() => useStore.getState().selection.key ?? 0);
  const table = useQuery("events", id, { text, failingOnly, page, pageSize: PAGE_SIZE });
  const searching = table !== undefined && table.text !== text;
  const search = (wanted: string): void => {
    setText(wanted);
    setPage(0);
  };
  return (
    <>
      <div className="toolbar no-print">
        <input
          type="search"
          className="grow"
          aria-label="Search events"
          placeholder="Search by id, hash, actor or text"
          autoComplete="off"
          value={text}
          onChange={({ target }) => search(target.value)}
        />
        <Checkbox className="word" checked={failingOnly} onChange={setFailingOnly}>
          Failing only
        </Checkbox>
        <span className="muted word" role="status" data-searching={searching || undefined}>
          {searching
            ? "Searching…"
            : table && `${formatNumber(table.matches)} of ${count(table.total, "row")}`}
        </span>
        {table && <Pager page={table.page} pageSize={PAGE_SIZE} total={table.matches} onChange={setPage} />}
      </div>
      <Scroller label="Events table">
        <Table headings={["Position", "Event", "Actor", "Rests on", "Status", "Recorded hash"]}>
          {table?.rows.map((row) => (
            <EventLine key={row.node.key} row={row} />
          ))}
        </Table>
      </Scroller>
    </>
  );
}

function EventLine({ row: { node, event, links, moreLinks } }: { row: EventRow }): ReactNode {
  const key = useStore(({ selection }) => selection.key);
  const selected = key === node.key || links.some(({ edge }) => edge.key === key);
  return (
    <tr ref={useReveal<HTMLTableRowElement>(selected)} className={selected ? "selected" : undefined}>
      <td>{event?.sequence ?? "–"}</td>
      <th scope="row">
        <ElementLink target={{ key: node.key }}>{node.title}</ElementLink>
        <Text as="p" className="muted small">
          {event?.id ?? node.detail}
        </Text>
      </th>
      <Text as="td">{event?.actor ?? "–"}</Text>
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
        {node.mark === "none" ? <span className="muted">no fault found</span> : <Caption element={node} />}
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
