/** How an element stands out. The last three belong to a comparison of two submissions. */
export type Mark = "none" | "notice" | "failure" | "added" | "removed" | "altered";

export interface GraphElement {
  key: string;
  mark: Mark;
  /** Stands for something that should be in the evidence and is not. */
  ghost: boolean;
  /** A few words on why it is marked. */
  tags: string[];
}

export interface GraphNode extends GraphElement {
  title: string;
  detail: string;
  /** Stays in view when a large graph is folded. */
  landmark?: boolean;
  /** For a folded group: the keys of the nodes to show when it is opened. */
  unfolds?: string[];
}

export interface GraphEdge extends GraphElement {
  from: string;
  to: string;
}

/** Both ends of every edge are among the nodes. */
export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export const MARK_SIGNS: Record<Mark, string> = {
  none: "",
  notice: "!",
  failure: "✕",
  added: "+",
  removed: "−",
  altered: "Δ",
};

/** The caption repeats the colour's meaning with a sign and words. */
export function captionOf({ mark, tags }: GraphElement, room: number = Infinity): string {
  const whole = tags.join(", ");
  const words = whole.length > room && tags.length > 1 ? `${tags[0]} +${tags.length - 1}` : whole;
  return tags.length === 0 ? "" : `${MARK_SIGNS[mark]} ${words}`.trim();
}

/** How many characters of caption fit in a drawn node. */
export const CAPTION_ROOM = 20;
