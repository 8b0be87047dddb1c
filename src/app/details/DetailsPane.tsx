import { type ReactNode, useState } from "react";
import type { ShownView } from "../engine/queries/details.ts";
import { useQuery } from "../engine/use-query.ts";
import { GraphView } from "../graph/GraphView.tsx";
import type { PaneProps } from "../result/pane-props.ts";
import { useRemembered } from "../store/memory.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Note, Scroller } from "../ui/index.ts";
import { DetailTable } from "./DetailTable.tsx";
import { Section } from "./Section.tsx";
import { Timeline } from "./Timeline.tsx";

const PAGE_SIZE = 100;

export function DetailsPane({ id }: PaneProps): ReactNode {
  const [openedAt] = useState(() => useStore.getState().selection.key ?? "");
  const [pages, setPages] = useRemembered<Record<string, number>>(id, `detail pages at ${openedAt}`, {});
  const detailViews = useQuery("detailViews", id, pages, openedAt, PAGE_SIZE);
  return (
    <Scroller label="Details" className="detail-views">
      {detailViews?.map((view) => (
        <Section key={view.id} {...view} onChange={(page) => setPages({ ...pages, [view.id]: page })}>
          <Note>{view.note}</Note>
          <Content view={view} />
        </Section>
      ))}
    </Scroller>
  );
}

function Content({ view }: { view: ShownView }): ReactNode {
  const lit = useStore(({ selection }) => selection.keys);
  if (view.kind === "graph")
    return <GraphView graph={view.graph} lit={lit} onPick={selectElement} testId={view.id} />;
  if (view.total === 0) return <p className="muted">None.</p>;
  return view.kind === "table" ? <DetailTable {...view} /> : <Timeline {...view} />;
}
