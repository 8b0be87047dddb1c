// W11: no timeout on interrupted tasks. Time is measured inside the evidence, never against today.
import { type Call, isInterrupted, isSend, type Status } from "../../../../a2a/model.ts";
import { groupBy } from "../../../../base/collections.ts";
import { capitalize, count, quote } from "../../../../base/text.ts";
import { lastSighting, lastState, type Sighting, type TrackedTask } from "../../read/tasks.ts";
import { type Observation, type Traffic, taskName } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

const HOUR = 3_600_000;

export function missingTimeouts({ tasks, capture, thresholds, callerOf }: Traffic): Assessment {
  const paused = tasks.all.filter(({ sightings }) =>
    sightings.some(({ status }) => isInterrupted(status.state)),
  );
  const overdue = capture.dated
    ? paused.flatMap((task) => overdueIn(task, thresholds.interruption_hours))
    : [];
  const waiting = groupBy(
    paused.filter((task) => isInterrupted(lastState(task))),
    ({ origin, calls }) => callerOf(origin ?? (calls[0] as Call))?.label,
  );
  const left = [...waiting].map(([label, all]) => {
    const caller = label === undefined ? "an unidentified caller" : quote(label);
    const message = `${count(all.length, "task")} of ${caller} ${all.length === 1 ? "was" : "were"} last seen waiting.`;
    const calls = all.map((task) => lastSighting(task)?.call);
    return exposed(message, calls, all);
  });
  const findings = overdue.concat(left);
  if (tasks.all.length === 0) return notAssessable("no task state was preserved", findings);
  return paused.length > 0
    ? clear("every task that paused went on or ended", findings)
    : notApplicable("no task was seen waiting", findings);
}

function stampOf({ time, localTime }: Status): number | undefined {
  return time ?? localTime;
}

function overdueIn(task: TrackedTask, limitHours: number): Observation[] {
  let entered: Sighting | undefined;
  for (const sighting of task.sightings) {
    const { status, call } = sighting;
    // An answer, a new state or a new timestamp begins another interruption.
    const isNew =
      !entered ||
      isSend(call) ||
      status.state !== entered.status.state ||
      (stampOf(status) ?? stampOf(entered.status)) !== stampOf(entered.status);
    if (isNew) entered = sighting;
    const hours = ((call.start ?? Number.NaN) - (entered?.call.end ?? Number.NaN)) / HOUR;
    if (isInterrupted(status.state) && call.operation !== "webhook" && hours > limitHours) {
      const message = `${capitalize(taskName(task))} was still ${status.state} ${count(Math.round(hours), "hour")} after it was first seen so.`;
      return [observed(message, [call, entered?.call], [task])];
    }
  }
  return [];
}
