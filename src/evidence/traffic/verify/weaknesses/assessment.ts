import { type Citation, cite, type Observation } from "../traffic.ts";

/** What the rule for one weakness returns. */
export interface Assessment {
  findings: Observation[];
  /** The status to report if there are no findings, and the reason for it. */
  otherwise: "PASS" | "NOT_PRESENT" | "NOT_CHECKED";
  reason: string;
}

type Assessor = (reason: string, findings?: Observation[]) => Assessment;

function endingAs(otherwise: Assessment["otherwise"]): Assessor {
  return (reason, findings = []): Assessment => ({ findings, otherwise, reason });
}

export const clear = endingAs("PASS");
export const notApplicable = endingAs("NOT_PRESENT");
export const notAssessable = endingAs("NOT_CHECKED");

/** The weakness's pattern is in the evidence, whatever the intent. */
export const observed = (...citation: Citation): Observation => cite("failure", ...citation);
/** Only its preconditions are. */
export const exposed = (...citation: Citation): Observation => cite("notice", ...citation);
