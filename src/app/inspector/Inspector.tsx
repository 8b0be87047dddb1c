import { X } from "lucide-react";
import type { ReactNode } from "react";
import { isFailure } from "../../core/findings.ts";
import { SIMULATION_ID } from "../../evidence/case/index.ts";
import type { Finding } from "../../report/report.ts";
import { FindingDetails } from "../checks/FindingItem.tsx";
import type { Inspected } from "../engine/queries/inspector.ts";
import type { Row } from "../engine/summary.ts";
import { useQuery } from "../engine/use-query.ts";
import { RecordContent } from "../facts/RecordContent.tsx";
import { ElementNotes } from "../review/ElementNotes.tsx";
import { followLink, identityOf, selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { BodyButton } from "../trust/KeyPrompt.tsx";
import { IconButton, keyed, Link, Scroller, Text } from "../ui/index.ts";
import { ElementEdits } from "../what-if/EditButtons.tsx";
import { FieldSection } from "./FieldSection.tsx";
import { HashList } from "./HashList.tsx";
import { useFieldInView } from "./use-field-in-view.ts";

export function Inspector({ id, row }: { id: string; row: Row }): ReactNode {
  const key = useStore(({ selection }) => selection.key);
  return key !== undefined && <Inspection id={id} row={row} elementKey={key} />;
}

function Inspection({ id, row, elementKey }: { id: string; row: Row; elementKey: string }): ReactNode {
  const inspection = useQuery("inspect", id, elementKey);
  if (inspection === null) return null;
  if (!inspection) return <div className="inspector" />;
  return <InspectedElement key={inspection.key} id={id} row={row} inspection={inspection} />;
}

interface InspectedProps {
  id: string;
  row: Row;
  inspection: Inspected;
}

/** The content comes first, and then the hashes. For an event, every raw field follows those. */
function InspectedElement({ id, row, inspection }: InspectedProps): ReactNode {
  const { key, title, subtitle, findings, record, hashes, sections, related } = inspection;
  const simulated = id === SIMULATION_ID;
  const body = useFieldInView(key, findings);
  const fields = sections.map((section) => (
    <FieldSection
      key={section.id}
      section={section}
      editableKey={simulated && section.id !== "receipt" ? key : undefined}
    />
  ));
  return (
    <Scroller label="Inspector" className="inspector stack">
      <div className="row spread top">
        <div>
          <Text as="h3">{title}</Text>
          <Text as="p" className="muted">
            {subtitle}
          </Text>
        </div>
        <IconButton icon={X} label="Close the inspector" onClick={() => selectElement(undefined)} />
      </div>
      {simulated && <ElementEdits inspection={inspection} />}
      <Findings findings={findings.filter(isFailure)} />
      {!simulated && <ElementNotes row={row} elementKey={key} label={`${title} (${inspection.subtitle})`} />}
      <div ref={body} className="stack">
        {record ? <RecordContent id={id} record={record} /> : fields}
        <HashList id={id} elementKey={key} hashes={hashes} />
        {inspection.messageSeq && <BodyButton taskId={row.subject} seq={inspection.messageSeq} />}
        {record && fields}
      </div>
      <Findings findings={findings.filter((finding) => !isFailure(finding))} />
      {keyed(related, (link) => link.key ?? link.resultId ?? "").map(([reactKey, link]) => (
        <Link key={reactKey} onClick={() => followLink(link)}>
          {link.label}
        </Link>
      ))}
    </Scroller>
  );
}

function Findings({ findings }: { findings: readonly Finding[] }): ReactNode {
  return keyed(findings, identityOf).map(([key, finding]) => (
    <details key={key} className={`code-group ${finding.severity}`}>
      <summary>
        <Text as="code">{finding.code}</Text>
        <Text as="p">{finding.message}</Text>
      </summary>
      <FindingDetails finding={finding} />
    </details>
  ));
}
