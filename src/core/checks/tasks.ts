// A task that failed, was refused or never ended is not a step done.

import { memoize } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import type { Finding } from "../../report/report.ts";
import {
  at,
  type Context,
  type Details,
  finding,
  nameOf,
  onExchange,
  ownExchange,
  stated,
} from "../context.ts";
import type { Unfinished } from "../format/answer.ts";
import { supersededBy } from "../format/contents.ts";
import type { CaseEvent } from "../format/model.ts";
import { receiptOf } from "./receipts.ts";

/** Its exchange and its receipt may each show that the task did not complete. */
export function taskFindings(context: Context, event: CaseEvent): Finding[] {
  const found: Finding[] = [];
  const add = (subject: string, clause: string, details: Details): void => {
    const isOpen = neededTypes(context).has(event.type) && !retriedIn(context).has(event);
    const message = `${subject} the ${nameOf(context.profile, event)} ${clause}.`;
    found.push(finding("TASK_NOT_COMPLETED", message, details, isOpen));
  };
  const { unfinished } = event.remarks;
  const exchange = unfinished && ownExchange(context, event);
  if (exchange)
    add("The task behind", clauseFor(unfinished), {
      ...onExchange(event, exchange, ...unfinished.path),
      ...(unfinished.why === "state" && { recorded: stated(unfinished.state) }),
    });
  const receipt = receiptOf(context, event);
  if (receipt?.task?.completed === false && receipt.standing !== "invalid")
    add("The receipt for", `records its task as ${quote(receipt.task.state)}`, {
      nodes: [event.key],
      ...at(receipt.entry),
    });
  return found;
}

const CLAUSES = {
  error: "was answered with an error",
  "no answer": "was preserved without an answer",
  "no state": "was preserved without its state",
};

function clauseFor(unfinished: Unfinished): string {
  return unfinished.why === "state"
    ? `was preserved in the state ${quote(stated(unfinished.state))}`
    : CLAUSES[unfinished.why];
}

/** The types that the profile lists, and those among which a rule looks for a record that must be there. */
const neededTypes: (context: Context) => ReadonlySet<string> = memoize(
  ({ profile, rulebooks }) =>
    new Set([
      ...profile.types.keys(),
      ...rulebooks
        .flatMap(({ rules }) => rules)
        .flatMap((rule) => (rule.form === "each" ? (rule.partners?.eventType ?? []) : [])),
    ]),
);

/** The attempts that did not complete, and on which a completed one rests. */
export const retriedIn: (context: Context) => ReadonlySet<CaseEvent> = memoize((context) => {
  const endings = (event: CaseEvent): (boolean | undefined)[] => [
    ownExchange(context, event) && !event.remarks.unfinished,
    receiptOf(context, event)?.task?.completed,
  ];
  const hasFailed = (event: CaseEvent): boolean => endings(event).includes(false);
  return new Set(
    context.model.events.flatMap((event) => {
      const failed = supersededBy(context, event).filter(hasFailed);
      return failed.length > 0 && endings(event).includes(true) && !hasFailed(event) ? failed : [];
    }),
  );
});
