import type { ReactNode } from "react";
import { Button, Dialog, DialogTrigger, Popover } from "react-aria-components";
import type { FoldedGraph } from "../../graph/fold.ts";
import { MARK_SIGNS, type Mark } from "../../graph/graph.ts";

const WORDS: Record<Mark, string> = {
  none: "No fault found",
  failure: "Fails a check",
  compared: "Holds the value that a failing one was compared with",
  "knock-on": "Fails too, probably as a result of another failure",
  notice: "Worth a look",
  added: "Added",
  removed: "Removed",
  altered: "Altered",
};

function entry(look: string, words: string, sign?: string): ReactNode {
  return (
    <li key={look} className="row">
      <span className={`swatch ${look}`} aria-hidden>
        {sign}
      </span>
      {words}
    </li>
  );
}

/** Explains only what this graph uses. */
export function Legend({ graph }: { graph: FoldedGraph }): ReactNode {
  const { nodes, edges, laneNote, isUnchecked } = graph;
  const used = new Set([...nodes, ...edges].map(({ mark }) => mark));
  return (
    <DialogTrigger>
      <Button className="quiet">Key</Button>
      <Popover className="popover" placement="top end">
        <Dialog className="legend stack tight" aria-label="Key to the graph">
          <ul className="bare">
            {(Object.keys(WORDS) as Mark[]).map(
              (mark) =>
                used.has(mark) &&
                entry(mark, isUnchecked ? "Not checked yet" : WORDS[mark], MARK_SIGNS[mark]),
            )}
            {nodes.some(({ ghost }) => ghost) && entry("none ghost", "Not in the evidence")}
            {nodes.some(({ size }) => size > 1) &&
              entry("none stacked", "Several in one box. Select it to open it")}
          </ul>
          <p>
            An arrow leads to what rests on it. A link that a longer way implies is hidden until you ask for
            it.
          </p>
          {edges.some(({ ghost }) => ghost) && (
            <p>
              A dashed arrow is no recorded link: it is missing, guessed from timing, or joins two compared
              values.
            </p>
          )}
          {nodes.some(({ isMinor, size }) => isMinor && size === 1) && <p>Required steps are in bold.</p>}
          {laneNote && <p>{laneNote}</p>}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
