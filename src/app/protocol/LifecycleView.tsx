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

function OtherTracks({ task }: { task: TaskPath }): ReactNode {
  const words = (reached: boolean, visibility: Visibility): string =>
    visibility === "never"
      ? " (never visible)"
      : !reached
        ? ""
        : visibility === "direct"
          ? " ✓"
          : " (inferred)";
  return (
    <dl className="details tracks">
      {Object.entries(STAGES).map(([stage, states]) => {
        const others = (Object.entries(states) as [ModelState, Visibility][]).filter(
          ([state]) => !TASK_TRACK.includes(state),
        );
        return (
          others.length > 0 && (
            <div key={stage}>
              <dt>{stage}</dt>
              <dd className="row wrap">
                {others.map(([state, visibility]) => (
                  <code key={state} data-reached={task.sideStates.includes(state)}>
                    {state}
                    {words(task.sideStates.includes(state), visibility)}
                  </code>
                ))}
              </dd>
            </div>
          )
        );
      })}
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
