// Compares the evidence status, at each pause and at the end, with what was agreed and what was delivered.

import { isInterrupted } from "../../../a2a/model.ts";
import { strings } from "../../../a2a/objects.ts";
import { listOf, quote } from "../../../base/text.ts";
import { isTerminal } from "../../../core/format/task-state.ts";
import type { Property } from "../catalogue.ts";
import { shown } from "../read/located-json.ts";
import { FAILED, LEVELS, levelOf, PENDING } from "../read/names.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import { bundlesOf } from "../read/transport/task-view.ts";
import { NO_REQUEST } from "./negotiation.ts";
import { type Element, type Fault, fault, mismatch, type Outcomes, type Verdict } from "./outcome.ts";
import { type Terms, termOf } from "./terms.ts";

const NO_STATUS = "no evidence status is stated";
const NOT_FINISHED = "the finished Task is not here";
const MAY_LACK = "the capture may lack part of the finished Task";

/** What each level of evidence requires, in the order of `LEVELS`. */
export const LEVEL_NEEDS: readonly { property: Property; noun: string; element: Element }[] = [
  { property: "producerSignature", noun: "signed capsule", element: "capsule" },
  { property: "externalRegistration", noun: "registration receipt", element: "stamp:0" },
  { property: "continuity", noun: "continuity statement", element: "checkpoint" },
];

export function deliveryRules(
  evidence: TaskEvidence,
  terms: Terms,
  properties: Record<Property, Verdict>,
): Outcomes {
  return {
    "evidence-on-pause": pauseFaults(evidence),
    "status-overclaimed": overclaim(evidence, terms, properties),
    "pending-on-terminal": stillPending(evidence, terms),
    "evidence-missing": whyUnjudged(evidence) ?? missing(evidence, terms),
    "evidence-not-produced": whyUnjudged(evidence) ?? notProduced(evidence, terms),
    "failure-untyped": untypedFailure(terms),
    "evidence-failed": reportedFailure(terms),
    "below-minimum": belowMinimum(terms),
    "delivery-mode": otherDelivery(terms),
  };
}

function pauseFaults({ snapshots }: TaskEvidence): Fault[] | string {
  const paused = snapshots.filter(({ state }) => isInterrupted(state));
  if (paused.length === 0) return "no paused Task is here";
  const faults: Fault[] = [];
  for (const view of paused) {
    const [bundle] = bundlesOf(view);
    if (bundle) faults.push(fault("A paused Task carries an evidence bundle.", bundle, "task"));
    const status = view.ext?.get("evidenceStatus");
    if (status && status.node.string !== PENDING)
      faults.push(mismatch("A paused Task's evidence status is not PENDING.", status, PENDING, "task"));
  }
  return faults;
}

function overclaim(
  { bundles, task }: TaskEvidence,
  { status }: Terms,
  properties: Record<Property, Verdict>,
): Fault[] | string {
  if (!status) return NO_STATUS;
  if (bundles.length === 0 && !task?.whole) return MAY_LACK;
  if (properties.producerSignature.status === "NOT_CHECKED") return "the bundle could not be verified";
  const level = levelOf(status.node.string);
  const absent = LEVEL_NEEDS.slice(0, level + 1).filter(
    ({ property }) => properties[property].status === "NOT_PRESENT",
  );
  if (absent.length === 0) return [];
  const message = `The status claims ${LEVELS[level]}, but the evidence has ${listOf(absent.map(({ noun }) => `no ${noun}`))}.`;
  return [fault(message, status, ...absent.map(({ element }) => element))];
}

function stillPending({ task }: TaskEvidence, { status }: Terms): Fault[] | string {
  if (!task || !isTerminal(task.state)) return NOT_FINISHED;
  if (!status) return NO_STATUS;
  if (status.node.is(FAILED) || levelOf(status.node.string) >= 0) return [];
  const message = "The Task is finished, but its evidence status is not a final one.";
  return [mismatch(message, status, undefined, "task")];
}

/** Why the input cannot show that the Task ended without evidence, if it cannot. */
function whyUnjudged({ task, bundles }: TaskEvidence): string | undefined {
  if (!task || !isTerminal(task.state)) return NOT_FINISHED;
  return !task.whole && bundles.length === 0 ? MAY_LACK : undefined;
}

function missing({ task, bundles }: TaskEvidence, { status, isRequired, acceptances }: Terms): Fault[] {
  const on: Element[] = ["payload", ["task", "payload"]];
  if (levelOf(status?.node.string) >= 0 && bundles.length === 0)
    return [fault("The status claims evidence, but the Task carries no bundle.", status, ...on)];
  const isAccepted = acceptances.length > 0;
  const message = `Evidence was ${isAccepted ? "accepted" : "required"}, but the finished Task has no evidence status.`;
  return !status && (isRequired || isAccepted) ? [fault(message, task?.located, ...on)] : [];
}

function notProduced({ task }: TaskEvidence, { status, asked, acceptances }: Terms): Fault[] {
  if (status || acceptances.length > 0 || asked?.text("requirement") !== "PREFERRED") return [];
  return [fault("Evidence was preferred, and the agent finished without it.", task?.located, "payload")];
}

function untypedFailure({ status, reference }: Terms): Fault[] | string {
  if (!status) return NO_STATUS;
  if (!status.node.is(FAILED) || reference?.text("failureReason")?.trim()) return [];
  return [fault("The status is FAILED, and no failureReason is given.", status, "task")];
}

function reportedFailure({ status, reference }: Terms): Fault[] | string {
  if (!status) return NO_STATUS;
  const reason = reference?.get("failureReason");
  const message = `The server reports that the evidence failed${reason ? `: ${quote(shown(reason))}` : ""}.`;
  return status.node.is(FAILED) ? [fault(message, status, "task")] : [];
}

function belowMinimum({ asked, acceptances, status }: Terms): Fault[] | string {
  const minimum = termOf(asked ?? acceptances[0], "minimumEvidence");
  if (minimum === undefined) return NO_REQUEST;
  if (!LEVELS.includes(minimum)) return "the minimum is not a known level";
  const level = levelOf(status?.node.string);
  if (level < 0) return "the status names no level";
  const message = `The minimum was ${minimum}, and the status is only ${LEVELS[level]}. The server had to report FAILED.`;
  return level < LEVELS.indexOf(minimum) ? [mismatch(message, status, minimum, ["request", "task"])] : [];
}

function otherDelivery({ asked, reference }: Terms): Fault[] | string {
  if (!asked) return NO_REQUEST;
  const [modes, mode] = [strings(asked.node, "deliveryModes"), reference?.get("deliveryMode")];
  if (!mode) return "no delivery mode is stated";
  if (modes.length === 0 || modes.includes(mode.node.string ?? "")) return [];
  const message = "The delivery mode is not among those requested.";
  return [mismatch(message, mode, modes.join(", "), ["request", "task"])];
}
