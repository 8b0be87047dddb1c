import { type ReactNode, useState } from "react";
import { unique } from "../../base/collections.ts";
import { pageOf } from "../../base/paging.ts";
import { listOf } from "../../base/text.ts";
import { isWeakness } from "../../evidence/traffic/index.ts";
import type { Finding } from "../../report/report.ts";
import { useQuery } from "../engine/use-query.ts";
import { ConversationCard } from "../exchanges/ConversationCard.tsx";
import { Button, Pager, Text } from "../ui/index.ts";

const PAGE_SIZE = 6;

interface Props {
  id: string;
  finding: Finding;
  onShowTask: (finding: Finding) => void;
}

/** A finding of the protocol audit, which opens the entries that it names and leads to its task. */
export function CitedFinding({ id, finding, onShowTask }: Props): ReactNode {
  const { code, severity, message, nodes, entries: showing = [], related_entries: related = [] } = finding;
  const [open, setOpen] = useState(false);
  const entries = unique([...showing, ...related]).sort((a, b) => a - b);
  return (
    <div className="stack tight">
      <p className="cited">
        <span>
          {isWeakness(code) && <strong>{severity === "failure" ? "Observed: " : "Exposed: "}</strong>}
          <Text>{message}</Text>
        </span>
        <Button className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {entries.length === 1 ? "Entry" : "Entries"} {listOf(entries.map(String), PAGE_SIZE)}
        </Button>
        {nodes.length > 0 && (
          <Button className="link" onClick={() => onShowTask(finding)}>
            Show the task
          </Button>
        )}
      </p>
      {open && <SideBySide id={id} entries={entries} />}
    </div>
  );
}

function SideBySide({ id, entries }: { id: string; entries: number[] }): ReactNode {
  const [page, setPage] = useState(0);
  const paged = pageOf(entries, page, PAGE_SIZE);
  const shown = useQuery("cited", id, paged.items);
  return (
    <>
      <Pager {...paged} onChange={setPage} />
      {shown?.length === 0 && <p className="muted">Nothing of this entry could be read.</p>}
      <div className="side-by-side">
        {shown?.map((conversation) => (
          <ConversationCard key={conversation.entry} conversation={conversation} />
        ))}
      </div>
    </>
  );
}
