// Draws the task states of the protocol model, and highlights the path that one task took.
import type { ReactNode } from "react";
import {
  type ModelState,
  TASK_TRACK,
  TASK_TRANSITIONS,
  type TaskPath,
} from "../../evidence/traffic/index.ts";
import { ARROWHEAD, arrowheadAt, curveBetween } from "../../graph/curve.ts";

const BOX = { width: 124, height: 28 };

const PLACES: Partial<Record<ModelState, [x: number, y: number]>> = {
  NONEXISTENT: [66, 130],
  SUBMITTED: [200, 40],
  WORKING: [300, 130],
  INPUT_REQUIRED: [190, 226],
  AUTH_REQUIRED: [400, 190],
  COMPLETED: [610, 22],
  REJECTED: [610, 82],
  FAILED: [610, 140],
  CANCELED: [610, 226],
};

function centreOf(state: ModelState): { x: number; y: number } {
  const [x = 0, y = 0] = PLACES[state] ?? [];
  return { x, y };
}

export function StateMachine({ steps }: Pick<TaskPath, "steps">): ReactNode {
  const taken = steps.map((step, index) => ({
    from: steps[index - 1]?.state ?? "NONEXISTENT",
    to: step.state,
    via: step.via,
  }));
  const lines = new Map(
    [...TASK_TRANSITIONS.map(({ from, to }) => ({ from, to, via: "idle" })), ...taken].map((line) => [
      `${line.from} ${line.to}`,
      line,
    ]),
  );
  const standing = (state: ModelState): string => {
    const visits = steps.filter((step) => step.state === state);
    return visits.some(({ entry }) => entry !== undefined) ? "seen" : visits.length > 0 ? "unseen" : "idle";
  };
  return (
    <svg
      className="machine"
      viewBox="0 0 680 246"
      role="img"
      aria-label="The task states of the model. The list above gives this task's path in words."
    >
      {[...lines].map(([key, { from, to, via }]) => {
        const bend = lines.has(`${to} ${from}`) ? 14 : 0;
        const [start, control, end] = curveBetween(centreOf(from), centreOf(to), bend, BOX);
        return (
          <g key={key} data-via={via}>
            <path d={`M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`} fill="none" />
            <path d={ARROWHEAD} transform={arrowheadAt(control, end)} stroke="none" />
          </g>
        );
      })}
      {TASK_TRACK.map((state) => {
        const { x, y } = centreOf(state);
        return (
          <g key={state} data-state={state} data-standing={standing(state)}>
            <rect x={x - BOX.width / 2} y={y - BOX.height / 2} {...BOX} rx={14} />
            <text x={x} y={y + 4}>
              {state}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
