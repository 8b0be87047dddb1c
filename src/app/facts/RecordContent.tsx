import type { ReactNode } from "react";
import type { FactRecord } from "../../views/facts.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { keyed, Link } from "../ui/index.ts";
import { FactTree, Members } from "./FactTree.tsx";

/** All that one event says. */
export function RecordContent({ id, record }: { id: string; record: FactRecord }): ReactNode {
  const { key, about, contents, lacking, notes } = record;
  return (
    <div className="record-content stack tight">
      {notes.length > 0 && <p className="muted">{notes.join(" ")}</p>}
      {lacking.length > 0 && <Members facts={lacking} />}
      {keyed(contents, ({ source }) => source).map(([reactKey, { source, coverage, fact }], content) => (
        <div key={reactKey}>
          <FactTree fact={fact} origin={{ id, key, content }} />
          <p className="source row wrap small muted">
            <CoverageMark coverage={coverage} spelled /> from {source}
          </p>
        </div>
      ))}
      {contents.length === 0 && <p className="muted">The bundle holds no content for it.</p>}
      {about.length > 0 && (
        <div className="about">
          <Members facts={about} />
        </div>
      )}
    </div>
  );
}

/** Selects the event, which the inspector then shows. */
export function EventButton({ eventKey, children }: { eventKey: string; children: string }): ReactNode {
  const isLit = useStore(({ selection }) => selection.keys.includes(eventKey));
  return (
    <Link aria-pressed={isLit} onClick={() => selectElement(eventKey)}>
      {children}
    </Link>
  );
}
