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
import { type Element, type Fault, faultIf, mismatchIf, type Outcomes, type Verdict } from "./outcome.ts";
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
  const { status, reference } = terms;
  const hasFailed = status?.node.string === FAILED;
  const reason = reference?.get("failureReason");
  const cause = reason ? `: ${quote(shown(reason))}` : "";
  return {
    "evidence-on-pause": pauseFaults(evidence),
    "status-overclaimed": overclaim(evidence, terms, properties),
    ...endingRules(evidence, terms),
    "failure-untyped": status
      ? faultIf(
          hasFailed && !reason?.node.string?.trim(),
          "The status is FAILED, and no failureReason is given.",
          status,
          "task",
        )
      : NO_STATUS,
    "evidence-failed": status
      ? faultIf(hasFailed, `The server reports that the evidence failed${cause}.`, status, "task")
      : NO_STATUS,
    "below-minimum": belowMinimum(terms),
    "delivery-mode": otherDelivery(terms),
  };
}

function pauseFaults({ snapshots }: TaskEvidence): Fault[] | string {
  const paused = snapshots.filter(({ state }) => isInterrupted(state));
  if (paused.length === 0) return "no paused Task is here";
  return paused.flatMap((view) => {
    const status = view.ext?.get("evidenceStatus");
    const [bundle] = bundlesOf(view);
    return [
      ...faultIf(bundle, "A paused Task carries an evidence bundle.", bundle, "task"),
      ...mismatchIf(
        status && status.node.string !== PENDING,
        "A paused Task's evidence status is not PENDING.",
        status,
        PENDING,
        "task",
      ),
    ];
  });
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
  return faultIf(
    absent.length > 0,
    `The status claims ${LEVELS[level]}, but the evidence has ${listOf(absent.map(({ noun }) => `no ${noun}`))}.`,
    status,
    ...absent.map(({ element }) => element),
  );
}

function endingRules(
  { task, bundles }: TaskEvidence,
  { status, asked, isRequired, acceptances }: Terms,
): Outcomes {
  if (!task || !isTerminal(task.state))
    return {
      "pending-on-terminal": NOT_FINISHED,
      "evidence-missing": NOT_FINISHED,
      "evidence-not-produced": NOT_FINISHED,
    };
  const word = status?.node.string;
  const isAccepted = acceptances.length > 0;
  const pending = {
    "pending-on-terminal": status
      ? mismatchIf(
          word !== FAILED && levelOf(word) < 0,
          "The Task is finished, but its evidence status is not a final one.",
          status,
          undefined,
          "task",
        )
      : NO_STATUS,
  };
  if (!task.whole && bundles.length === 0)
    return { ...pending, "evidence-missing": MAY_LACK, "evidence-not-produced": MAY_LACK };
  return {
    ...pending,
    "evidence-missing": [
      ...faultIf(
        !status && (isRequired || isAccepted),
        `Evidence was ${isAccepted ? "accepted" : "required"}, but the finished Task has no evidence status.`,
        task.located,
        "payload",
        ["task", "payload"],
      ),
      ...faultIf(
        levelOf(word) >= 0 && bundles.length === 0,
        "The status claims evidence, but the Task carries no bundle.",
        status,
        "payload",
        ["task", "payload"],
      ),
    ],
    "evidence-not-produced": faultIf(
      !status && !isAccepted && asked?.text("requirement") === "PREFERRED",
      "Evidence was preferred, and the agent finished without it.",
      task.located,
      "payload",
    ),
  };
}

function belowMinimum({ asked, acceptances, status }: Terms): Fault[] | string {
  const minimum = termOf(asked ?? acceptances[0], "minimumEvidence");
  if (minimum === undefined) return NO_REQUEST;
  if (!LEVELS.includes(minimum)) return "the minimum is not a known level";
  const level = levelOf(status?.node.string);
  if (level < 0) return "the status names no level";
  return mismatchIf(
    level < LEVELS.indexOf(minimum),
    `The minimum was ${minimum}, and the status is only ${LEVELS[level]}. The server had to report FAILED.`,
    status,
    minimum,
    ["request", "task"],
  );
}

function otherDelivery({ asked, reference }: Terms): Fault[] | string {
  if (!asked) return NO_REQUEST;
  const [modes, mode] = [strings(asked.node, "deliveryModes"), reference?.get("deliveryMode")];
  if (!mode) return "no delivery mode is stated";
  return mismatchIf(
    modes.length > 0 && !modes.includes(mode.node.string ?? ""),
    "The delivery mode is not among those requested.",
    mode,
    modes.join(", "),
    ["request", "task"],
  );
}
