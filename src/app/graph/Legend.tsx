import type { ReactNode } from "react";
import { MARK_SIGNS, type Mark } from "../../graph/graph.ts";
import type { Drawing } from "../../graph/layout.ts";

const WORDS: Record<Mark, string> = {
  none: "no fault found",
  failure: "fails a check",
  notice: "worth a look",
  added: "added",
  removed: "removed",
  altered: "altered",
};

export function Legend({ drawing: { nodes, edges } }: { drawing: Drawing }): ReactNode {
  const used = new Set([...nodes, ...edges].map(({ mark }) => mark));
  const ghosts = new Set(nodes.filter(({ ghost }) => ghost).map(({ key }) => key));
  const isComparison = (["added", "removed", "altered"] as const).some((mark) => used.has(mark));
  const marks: Mark[] = isComparison
    ? ["altered", "added", "removed", "failure"]
    : used.has("notice")
      ? ["none", "notice", "failure"]
      : ["none", "failure"];
  return (
    <ul className="legend" aria-label="Legend">
      {marks.map((mark) => (
        <li key={mark}>
          <span className={`swatch ${mark}`} aria-hidden>
            {MARK_SIGNS[mark]}
          </span>{" "}
          {WORDS[mark]}
        </li>
      ))}
      {edges.some(
        ({ ghost, mark, from, to }) => ghost && mark === "none" && !ghosts.has(from) && !ghosts.has(to),
      ) && <li>┄ guessed from timing</li>}
      {!isComparison && (
        <li>
          <span className="swatch failure ghost" aria-hidden /> missing
        </li>
      )}
    </ul>
  );
}
