import type { ReactNode } from "react";
import { useQuery } from "../engine/use-query.ts";
import { FactTree, Members } from "../facts/FactTree.tsx";
import { GraphView } from "../graph/GraphView.tsx";
import { usePins, useSelectable } from "../graph/use-pins.ts";
import { useStore } from "../store/store.ts";
import { keyed, Scroller, Text } from "../ui/index.ts";

/** A case's graph and records before it is verified. It is laid out as the result will be, which then takes its place. */
export function Preview({ id }: { id: string }): ReactNode {
  const { graph, problem } = useQuery("previewGraph", id, usePins(id)) ?? {};
  const selectable = useSelectable(id, graph);
  if (problem)
    return (
      <div className="placeholder">
        <p>
          This case cannot be drawn yet. <Text>{problem}</Text>
        </p>
      </div>
    );
  return (
    graph && (
      <div className="preview">
        <GraphView graph={graph} testId="preview-graph" {...selectable} />
        <Scroller label="Record" className="inspector stack">
          <SelectedRecord id={id} />
        </Scroller>
      </div>
    )
  );
}

function SelectedRecord({ id }: { id: string }): ReactNode {
  const selected = useStore(({ selection }) => selection.key);
  const statement = useQuery("previewStatement", id, selected);
  if (!statement) return <p className="placeholder muted">Select an event to read it here.</p>;
  const { key, typeName, organization, contents, about } = statement;
  return (
    <div key={key} className="record-content stack tight">
      <Text as="h3">{typeName}</Text>
      <Text as="p" className="muted">{`${organization} · ${statement.id}`}</Text>
      {keyed(contents, ({ source }) => source).map(([reactKey, { source, fact }], content) => (
        <div key={reactKey}>
          <FactTree fact={fact} origin={{ id, key, content }} />
          <p className="source small muted">Not checked yet. From {source}</p>
        </div>
      ))}
      {contents.length === 0 && <p className="muted">This file holds no content for it.</p>}
      <div className="about">
        <Members facts={about} />
      </div>
    </div>
  );
}
