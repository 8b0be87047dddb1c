// What a kind of evidence shows beside its graph. The page and the HTML report draw these as they are.
import type { Graph } from "../graph/graph.ts";
import type { Tone } from "../report/outcome.ts";

export interface DetailRow {
  /** The element that the row stands for, if the inspector can open it. */
  key?: string;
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

const RESULT_KEY = "#result:";

/** A key that leads to another open result. No element of any graph can have it. */
export function resultKey(resultId: string): string {
  return RESULT_KEY + resultId;
}

export function resultIdIn(key: string): string | undefined {
  return key.startsWith(RESULT_KEY) ? key.slice(RESULT_KEY.length) : undefined;
}
