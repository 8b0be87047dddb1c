import type { Call } from "../../../../a2a/model.ts";
import type { Finding } from "../../../../report/report.ts";
import type { WeaknessId } from "../../catalogue.ts";
import type { TrackedTask } from "../../read/tasks.ts";
import { cite } from "../traffic.ts";

export interface Assessment {
  findings: Finding[];
  /** The outcome to report if there are no findings, and the reason for it. */
  otherwise: [ending: "clear" | "not applicable" | "not assessable", reason: string];
}

type Assessor = (reason: string, findings?: Finding[]) => Assessment;

function endingAs(ending: Assessment["otherwise"][0]): Assessor {
  return (reason, findings = []): Assessment => ({ findings, otherwise: [ending, reason] });
}

// Each gives the outcome that holds only if there are no findings.
export const clear = endingAs("clear");
export const notApplicable = endingAs("not applicable");
export const notAssessable = endingAs("not assessable");

/** The first of `tasks` is the one that the finding is about, and that "Show the task" opens. */
type Citer = (
  message: string,
  calls: readonly (Call | undefined)[],
  tasks?: readonly TrackedTask[],
) => Finding;

/** Observed: the pattern is in the evidence, whatever the intent. Exposed: its preconditions are. */
export function findingsFor(id: WeaknessId): { observed: Citer; exposed: Citer } {
  return {
    observed: (message, calls, tasks) => cite(id, "failure", message, calls, tasks),
    exposed: (message, calls, tasks) => cite(id, "notice", message, calls, tasks),
  };
}
