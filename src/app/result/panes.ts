import type { ReactNode } from "react";
import type { Overview } from "../../result/overview.ts";
import { ComparePane } from "../compare/ComparePane.tsx";
import type { Row, Summary } from "../engine/summary.ts";
import { EventsPane } from "../events/EventsPane.tsx";
import { GraphPane } from "../graph/GraphPane.tsx";
import { MerklePane } from "../merkle/MerklePane.tsx";
import { ReviewPane } from "../review/ReviewPane.tsx";
import { StoryPane } from "../story/StoryPane.tsx";
import { WhyPane } from "../why/WhyPane.tsx";

export interface PaneProps {
  /** What to ask the worker about: the result itself, or its what-if copy. */
  id: string;
  overview: Overview;
  row: Row;
  summary: Summary;
}

export interface Pane {
  id: string;
  label: string;
  Component: (props: PaneProps) => ReactNode;
  /** The kinds of evidence that have it. All do, if this is left out. */
  kinds?: readonly Row["kind"][];
  when?: (overview: Overview) => boolean;
}

export const PANES: readonly Pane[] = [
  { id: "graph", label: "Graph", Component: GraphPane },
  {
    id: "why",
    label: "Why it fails",
    Component: WhyPane,
    when: ({ causes }: Overview): boolean => causes.length > 0,
  },
  { id: "story", label: "What it says", Component: StoryPane, kinds: ["case"] },
  { id: "events", label: "Events", Component: EventsPane, kinds: ["case"] },
  { id: "merkle", label: "Merkle tree", Component: MerklePane, kinds: ["case"] },
  { id: "compare", label: "Compare", Component: ComparePane, kinds: ["case"] },
  {
    id: "review",
    label: "Review",
    Component: ReviewPane,
    when: ({ result }: Overview): boolean => !result.simulation,
  },
];
