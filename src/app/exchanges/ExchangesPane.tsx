import type { ReactNode } from "react";
import { describeCapture } from "../../evidence/traffic/index.ts";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { usePage } from "../store/memory.ts";
import { selectElement } from "../store/selection.ts";
import { Button, Pager, Scroller } from "../ui/index.ts";
import { ConversationCard } from "./ConversationCard.tsx";

const PAGE_SIZE = 25;

export function ExchangesPane({ id }: PaneProps): ReactNode {
  const [page, setPage] = usePage(id, "exchanges");
  const shown = useQuery("conversations", id, page, PAGE_SIZE);
  return (
    shown && (
      <>
        <div className="toolbar">
          <span className="muted small grow">{describeCapture(shown.facts)} Credentials are masked.</span>
          {shown.firstFailing !== undefined && (
            <Button className="link" onClick={() => selectElement(shown.firstFailing)}>
              Go to the first failing event
            </Button>
          )}
          <Pager {...shown} onChange={setPage} />
        </div>
        <Scroller showing={shown.page} label="Exchanges" className="reading stack">
          {shown.items.map((conversation) => (
            <ConversationCard key={conversation.entry} conversation={conversation} />
          ))}
        </Scroller>
      </>
    )
  );
}
