import type { ReactNode } from "react";
import type { Overview } from "../../views/overview.ts";
import { ComparePane } from "../compare/ComparePane.tsx";
import { DetailsPane } from "../details/DetailsPane.tsx";
import { DocumentsPane } from "../documents/DocumentsPane.tsx";
import type { Row } from "../engine/summary.ts";
import { EventsPane } from "../events/EventsPane.tsx";
import { ExchangesPane } from "../exchanges/ExchangesPane.tsx";
import { FactsPane } from "../facts/FactsPane.tsx";
import { TimelinePane } from "../facts/TimelinePane.tsx";
import { GraphPane } from "../graph/GraphPane.tsx";
import { MerklePane } from "../merkle/MerklePane.tsx";
import { AuditPrompt, ProtocolPane } from "../protocol/ProtocolPane.tsx";
import { ReviewPane } from "../review/ReviewPane.tsx";
import { ScopeTable } from "../why/ScopeTable.tsx";
import { WhyPane } from "../why/WhyPane.tsx";
import type { PaneProps } from "./pane-props.ts";

export interface Pane {
  id: string;
  label: string;
  Component: (props: PaneProps) => ReactNode;
  /** The kinds of evidence that have it. All do, if this is left out. */
  kinds?: readonly Row["kind"][];
  when?: (overview: Overview, row: Row) => boolean;
  /** In a case, it is listed under More, and has a tab only while it is shown. */
  forSpecialists?: boolean;
}

const hasTraffic: Pane["when"] = ({ result }, row) => row.hasTraffic && !result.simulation;

/** A result opens on the first pane that it has. */
export const PANES: readonly Pane[] = [
  { id: "graph", label: "Graph", Component: GraphPane, when: (_, { kind }) => kind !== "traffic" },
  {
    id: "why",
    label: "Why it fails",
    Component: WhyPane,
    when: ({ causes }, { kind }) => causes.length > 0 && kind !== "traffic",
  },
  { id: "timeline", label: "Timeline", Component: DetailsPane, kinds: ["receipts"] },
  { id: "terms", label: "Policies and threads", Component: DetailsPane, kinds: ["capability-card"] },
  { id: "properties", label: "Properties and transcript", Component: DetailsPane, kinds: ["task-evidence"] },
  { id: "facts", label: "Facts", Component: FactsPane, kinds: ["case"] },
  { id: "timeline", label: "Timeline", Component: TimelinePane, when: (_, { hasTimes }) => hasTimes },
  { id: "documents", label: "Documents", Component: DocumentsPane, kinds: ["case"] },
  { id: "events", label: "Events", Component: EventsPane, kinds: ["case"] },
  { id: "merkle", label: "Merkle tree", Component: MerklePane, kinds: ["case"] },
  { id: "protocol", label: "Protocol", Component: ProtocolPane, when: hasTraffic, forSpecialists: true },
  {
    id: "protocol",
    label: "Protocol",
    Component: AuditPrompt,
    when: ({ result }, { unaudited }) => unaudited > 0 && !result.simulation,
    forSpecialists: true,
  },
  { id: "exchanges", label: "Exchanges", Component: ExchangesPane, when: hasTraffic },
  { id: "compare", label: "Compare", Component: ComparePane, kinds: ["case"] },
  { id: "review", label: "Review", Component: ReviewPane, when: ({ result }) => !result.simulation },
  {
    id: "scopes",
    label: "Narrower verifiers",
    Component: ScopeTable,
    kinds: ["case"],
    when: ({ causes }) => causes.length > 0,
    forSpecialists: true,
  },
];
