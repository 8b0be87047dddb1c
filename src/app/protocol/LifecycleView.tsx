import type { ReactNode } from "react";
import { truncate } from "../../base/text.ts";
import {
  describeStep,
  type ModelState,
  STAGES,
  TASK_TRACK,
  type TaskPath,
  TRANSITIONS,
  type Visibility,
} from "../../evidence/traffic/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { usePage } from "../store/memory.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { keyed, Pager, Scroller, Select, Table } from "../ui/index.ts";
import { StateMachine } from "./StateMachine.tsx";

const PAGE_SIZE = 50;

export function LifecycleView({ id }: { id: string }): ReactNode {
  const selected = useStore(({ selection }) => selection.key);
  const [page, setPage] = usePage(id, "tasks");
  const paths = useQuery("taskPaths", id, page, PAGE_SIZE);
  const task = paths?.items.find(({ key }) => key === selected) ?? paths?.items[0];
  if (!paths || !task)
    return paths && <p className="placeholder">No task was preserved, so there is nothing to replay.</p>;
  const options = paths.items.map(
    (one) => [one.key, `${truncate(one.agent, 40)}: ${truncate(one.id, 40)}`] as const,
  );
  return (
    <Scroller label="Task lifecycle" className="reading stack">
      <div className="row wrap">
        <Select aria-label="Task" value={task.key} options={options} onChange={selectElement} />
        <Pager {...paths} onChange={setPage} />
      </div>
      <p data-testid="task-path">{task.steps.map(describeStep).join(" → ")}</p>
      <StateMachine steps={task.steps} />
      <p className="muted small">
        Filled states were seen. Dashed ones were not seen, and lie on the model's way between two that were.
      </p>
      <OtherTracks task={task} />
      <Transitions />
    </Scroller>
  );
}

/** By stage, the states that are not on the task's own track. */
const OTHER_TRACKS = Object.entries(STAGES).flatMap(([stage, all]) => {
  const entries = Object.entries(all) as [ModelState, Visibility][];
  const states = entries.filter(([state]) => !TASK_TRACK.includes(state));
  return states.length > 0 ? { stage, states } : [];
});

const REMARKS: Record<Visibility, string> = {
  direct: " ✓",
  inferred: " (inferred)",
  never: " (never visible)",
};

function OtherTracks({ task: { sideStates } }: { task: TaskPath }): ReactNode {
  return (
    <dl className="details tracks">
      {OTHER_TRACKS.map(({ stage, states }) => (
        <div key={stage}>
          <dt>{stage}</dt>
          <dd className="row wrap">
            {states.map(([state, visibility]) => (
              <code key={state} data-reached={sideStates.includes(state)}>
                {state}
                {(visibility === "never" || sideStates.includes(state)) && REMARKS[visibility]}
              </code>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Transitions(): ReactNode {
  return (
    <details>
      <summary>All {TRANSITIONS.length} transitions of the A2ABreak model</summary>
      <Table className="data small" headings={["From", "Event", "To", "Strength", "Visible"]}>
        {keyed(TRANSITIONS, ({ from }) => from).map(([key, { from, event, to, strength, visibility }]) => (
          <tr key={key}>
            <td>{from}</td>
            <td>{event}</td>
            <td>{to}</td>
            <td className="word">{strength}</td>
            <td className="word">{visibility}</td>
          </tr>
        ))}
      </Table>
    </details>
  );
}
