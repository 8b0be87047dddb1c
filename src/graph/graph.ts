/**
 * How an element stands out. A `knock-on` fails only because something else does, and a `compared` holds the
 * other value of a broken rule. The last three belong to a comparison of two submissions.
 */
export type Mark = "none" | "notice" | "knock-on" | "compared" | "failure" | "added" | "removed" | "altered";

export interface GraphElement {
  key: string;
  /** Other keys by which findings name the same element. */
  aliases?: string[];
  mark: Mark;
  /** Stands for something that should be in the evidence and is not. */
  ghost: boolean;
  /** A few words on why it is marked. */
  tags: string[];
}

export interface GraphNode extends GraphElement {
  title: string;
  detail: string;
  /** The heading of the column that it is drawn in. */
  lane?: string;
  /** What stands under that heading. */
  laneState?: LaneState;
  /** Sound nodes of one type and lane are stacked into one box. A node with no type stands alone. */
  type?: string;
  /** Not one of the required steps, and so drawn more lightly. */
  isMinor?: boolean;
  /** Stays in view when a large graph is folded. */
  landmark?: boolean;
}

export interface LaneState {
  words: string;
  tone: "bad" | "open" | "plain" | "good";
}

export interface GraphEdge extends GraphElement {
  from: string;
  to: string;
  /** Its two ends are drawn side by side, as in a row of a table. */
  isLevel?: boolean;
}

/** Both ends of every edge are among the nodes. */
export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** What a reader calls a node, such as "event". */
  noun?: string;
  /** What the lanes stand for. */
  laneNote?: string;
  /** No check has run on it, so the lack of a mark means nothing. */
  isUnchecked?: boolean;
  /** The detail of a box that holds these nodes. It reads the evidence, so it is asked only for boxes that are drawn. */
  describe?: (nodes: readonly GraphNode[]) => string | undefined;
}

export const MARK_SIGNS: Record<Mark, string> = {
  none: "",
  notice: "!",
  "knock-on": "↳",
  compared: "≠",
  failure: "✕",
  added: "+",
  removed: "−",
  altered: "Δ",
};

/** What the reader came to see. It is never stacked, and is the last to be folded away. */
export function isLoud({ mark }: Pick<GraphElement, "mark">): boolean {
  return mark === "failure" || mark === "added" || mark === "removed" || mark === "altered";
}

export function isPartOfFailure({ mark }: Pick<GraphElement, "mark">): boolean {
  return mark === "failure" || mark === "knock-on" || mark === "compared";
}

export function keysOf({ key, aliases = [] }: GraphElement): string[] {
  return [key, ...aliases];
}

/** The caption repeats the colour's meaning with a sign and words. Past `room` characters, only the first tag is given. */
export function captionOf({ mark, tags }: GraphElement, room: number = Infinity): string {
  const whole = tags.join(", ");
  const words = whole.length > room && tags.length > 1 ? `${tags[0]} +${tags.length - 1} more` : whole;
  return tags.length === 0 ? "" : `${MARK_SIGNS[mark]} ${words}`.trim();
}
