import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import type { Finding } from "../../report/report.ts";
import { useQuery } from "../engine/use-query.ts";
import { GraphPane } from "../graph/GraphPane.tsx";
import type { PaneProps } from "../result/pane-props.ts";
import { showDialog } from "../store/dialog.ts";
import { auditLargeCases } from "../store/inputs.ts";
import { useRemembered } from "../store/memory.ts";
import { selectFinding } from "../store/selection.ts";
import { Button, Text } from "../ui/index.ts";
import { AuditInputsDialog } from "./AuditInputsDialog.tsx";
import { Checklist } from "./Checklist.tsx";
import { LifecycleView } from "./LifecycleView.tsx";
import { SequenceDiagram } from "./SequenceDiagram.tsx";

const VIEWS = ["Checklist", "Sequence", "Lifecycle", "Delegation"] as const;

export function ProtocolPane({ id }: PaneProps): ReactNode {
  const [view, setView] = useRemembered<(typeof VIEWS)[number]>(id, "protocol view", "Checklist");
  const audit = useQuery("audit", id);
  if (!audit) return null;
  const { result } = audit;
  const showTask = (finding: Finding): void => {
    selectFinding(finding);
    setView("Lifecycle");
  };
  return (
    <>
      <div className="toolbar">
        {VIEWS.map((name) => (
          <Button key={name} aria-pressed={view === name} onClick={() => setView(name)}>
            {name}
          </Button>
        ))}
        <span className="grow" />
        <Button onClick={() => showDialog(<AuditInputsDialog />)}>
          <SlidersHorizontal /> Your inputs…
        </Button>
      </div>
      {result.advisory && (
        <p className="graph-note">
          <Text>{result.summary}</Text> This never changes the decision.
        </p>
      )}
      {view === "Checklist" && <Checklist id={id} audit={audit} onShowTask={showTask} />}
      {view === "Sequence" && <SequenceDiagram id={id} />}
      {view === "Lifecycle" && <LifecycleView id={id} />}
      {view === "Delegation" && <GraphPane id={result.id} />}
    </>
  );
}

export function AuditPrompt({ row }: PaneProps): ReactNode {
  return (
    <div className="placeholder">
      <p>
        The protocol audit of this case's {count(row.unaudited, "exchange")} has not been run. It takes a
        while, and never changes the decision.
      </p>
      <Button className="primary" onClick={auditLargeCases}>
        Run the audit
      </Button>
    </div>
  );
}
