import { type ReactNode, useState } from "react";
import { describeCapture } from "../../evidence/traffic/views/facts.ts";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { useStore } from "../store/store.ts";
import { Pager, Scroller } from "../ui/index.ts";
import { ConversationCard } from "./ConversationCard.tsx";

const PAGE_SIZE = 25;

export function ExchangesPane({ id }: PaneProps): ReactNode {
  const [page, setPage] = useState<number | string>(() => useStore.getState().selection.key ?? 0);
  const shown = useQuery("conversations", id, page, PAGE_SIZE);
  return (
    shown && (
      <>
        <div className="toolbar spread">
          <span className="muted small">{describeCapture(shown.facts)} Credentials are masked.</span>
          <Pager page={shown.page} pageSize={PAGE_SIZE} total={shown.total} onChange={setPage} />
        </div>
        <Scroller key={shown.page} label="Exchanges" className="reading stack">
          {shown.items.map((conversation) => (
            <ConversationCard key={conversation.entry} conversation={conversation} />
          ))}
        </Scroller>
      </>
    )
  );
}
