import type { ReactNode } from "react";
import { ComparePane } from "../compare/ComparePane.tsx";
import { otherCopies } from "../compare/copies.ts";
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

/** What decides which panes a result has. */
export interface Subject extends PaneProps {
  /** It commits to a document, or holds a file. */
  hasFiles: boolean;
}

export interface Pane {
  id: string;
  label: string;
  Component: (props: PaneProps) => ReactNode;
  /** The kinds of evidence that have it. All do, if this is left out. */
  kinds?: readonly Row["kind"][];
  /** It has something to show. */
  when?: (subject: Subject) => boolean;
  /** A decision does not need it, so it is listed under More and has a tab only while it is shown. */
  underMore?: (subject: Subject) => boolean;
}

const inCase = ({ row }: Subject): boolean => row.kind === "case";
const isReal = ({ overview }: Subject): boolean => !overview.result.simulation;
const hasCauses = ({ overview }: Subject): boolean => overview.causes.length > 0;
const hasTraffic = (subject: Subject): boolean => subject.row.hasTraffic && isReal(subject);

/** A result opens on the first pane that it has. */
export const PANES: readonly Pane[] = [
  { id: "graph", label: "Graph", Component: GraphPane, when: ({ row }) => row.kind !== "traffic" },
  {
    id: "why",
    label: "Why it fails",
    Component: WhyPane,
    when: (subject) => hasCauses(subject) && subject.row.kind !== "traffic",
  },
  { id: "timeline", label: "Timeline", Component: DetailsPane, kinds: ["receipts"] },
  { id: "terms", label: "Policies and threads", Component: DetailsPane, kinds: ["capability-card"] },
  { id: "properties", label: "Properties and transcript", Component: DetailsPane, kinds: ["task-evidence"] },
  { id: "facts", label: "Facts", Component: FactsPane, kinds: ["case"] },
  { id: "timeline", label: "Timeline", Component: TimelinePane, when: ({ row }) => row.hasTimes },
  {
    id: "documents",
    label: "Documents",
    Component: DocumentsPane,
    kinds: ["case"],
    when: ({ hasFiles }) => hasFiles,
    underMore: ({ overview }) =>
      (overview.result.documents ?? []).every(({ status }) => status === "matched"),
  },
  {
    id: "compare",
    label: "Compare",
    Component: ComparePane,
    kinds: ["case"],
    // With no other copy open it still asks for one, and checks a party's own log.
    underMore: (subject) => otherCopies(subject).length === 0,
  },
  { id: "events", label: "Events", Component: EventsPane, kinds: ["case"], underMore: inCase },
  { id: "protocol", label: "Protocol", Component: ProtocolPane, when: hasTraffic, underMore: inCase },
  {
    id: "protocol",
    label: "Protocol",
    Component: AuditPrompt,
    when: (subject) => subject.row.unaudited > 0 && isReal(subject),
    underMore: inCase,
  },
  { id: "exchanges", label: "Exchanges", Component: ExchangesPane, when: hasTraffic, underMore: inCase },
  { id: "merkle", label: "Merkle tree", Component: MerklePane, kinds: ["case"], underMore: inCase },
  {
    id: "scopes",
    label: "Narrower verifiers",
    Component: ScopeTable,
    kinds: ["case"],
    when: hasCauses,
    underMore: inCase,
  },
  { id: "review", label: "Review", Component: ReviewPane, when: isReal },
];
