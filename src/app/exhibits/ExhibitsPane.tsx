import { type ReactNode, useState } from "react";
import { EXHIBIT_PAGE_SIZE, type ShownExhibit } from "../engine/exhibit-queries.ts";
import { useQuery } from "../engine/use-query.ts";
import { GraphView } from "../graph/GraphView.tsx";
import type { PaneProps } from "../result/panes.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Pager } from "../ui/Pager.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { Text } from "../ui/Text.tsx";
import { ExhibitTable } from "./ExhibitTable.tsx";
import { Timeline } from "./Timeline.tsx";

export function ExhibitsPane({ id }: PaneProps): ReactNode {
  const [pages, setPages] = useState<Record<string, number>>({});
  const [openedAt] = useState(() => useStore.getState().selection.key ?? "");
  const exhibits = useQuery("exhibits", id, pages, openedAt);
  return (
    <Scroller label="Details" className="exhibits">
      {exhibits?.map((exhibit) => (
        <section key={exhibit.id} className="stack tight" aria-label={exhibit.title}>
          <div className="row spread">
            <h3>{exhibit.title}</h3>
            <Pager
              page={exhibit.page}
              pageSize={EXHIBIT_PAGE_SIZE}
              total={exhibit.total}
              onChange={(page) => setPages({ ...pages, [exhibit.id]: page })}
            />
          </div>
          <p className="muted small">
            <Text>{exhibit.note}</Text>
          </p>
          <Content exhibit={exhibit} />
        </section>
      ))}
    </Scroller>
  );
}

function Content({ exhibit }: { exhibit: ShownExhibit }): ReactNode {
  const lit = useStore(({ selection }) => selection.keys);
  if (exhibit.kind === "graph")
    return (
      <GraphView
        drawing={exhibit.drawing}
        lit={lit}
        onPick={selectElement}
        testId={exhibit.id}
        legend={false}
      />
    );
  if (exhibit.total === 0) return <p className="muted">None.</p>;
  return exhibit.kind === "table" ? <ExhibitTable {...exhibit} /> : <Timeline {...exhibit} />;
}
