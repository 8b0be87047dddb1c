// What a kind of evidence shows beside its graph. The page and the HTML report draw these as they are.
import type { Graph } from "../graph/graph.ts";
import type { Tone } from "../report/outcome.ts";
import type { LinkTarget } from "./inspection.ts";

export interface DetailRow extends LinkTarget {
  tone: Tone;
  /** One for each column. */
  cells: string[];
}

export interface TimelineStep {
  key?: string;
  tone: Tone;
  /** Which of the two parties it came from, by index. A pause or a gap has none. */
  party?: 0 | 1;
  title: string;
  detail: string;
  time?: string;
  /** A few words on what is wrong with it or unproven. */
  tags: string[];
}

export type DetailView = { id: string; title: string; note: string } & (
  | { kind: "table"; columns: string[]; rows: DetailRow[] }
  | { kind: "timeline"; parties: [string, string]; steps: TimelineStep[] }
  | { kind: "graph"; graph: Graph }
);
