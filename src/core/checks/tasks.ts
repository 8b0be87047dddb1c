// A task that failed, was refused or never ended is not a step done.

import { memoize } from "../../base/collections.ts";
import { type Context, ownExchange } from "../context.ts";
import type { Facts } from "../facts.ts";
import { at, type Details, finding, onExchange, stated } from "../findings.ts";
import type { CaseEvent } from "../format/model.ts";
import { supersededBy } from "../format/party.ts";
import type { Finding } from "../verdict.ts";
import { receiptOf } from "./receipts.ts";

/** Its exchange and its receipt may each show that the task did not complete. */
export function taskFindings(context: Context, event: CaseEvent): Finding[] {
  const found: Finding[] = [];
  const add = (facts: Facts, details: Details): void => {
    const isOpen = neededTypes(context).has(event.type) && !retriedIn(context).has(event);
    found.push(finding("TASK_NOT_COMPLETED", facts, details, isOpen));
  };
  const { unfinished } = event.remarks;
  const exchange = unfinished && ownExchange(context, event);
  if (exchange)
    add(
      { kind: "task unfinished", why: unfinished.why },
      {
        ...onExchange(event, exchange, ...unfinished.path),
        ...(unfinished.why === "state" && { recorded: stated(unfinished.state) }),
      },
    );
  const receipt = receiptOf(context, event);
  if (receipt?.task?.completed === false && receipt.standing !== "invalid")
    add(
      { kind: "receipt's task unfinished", state: receipt.task.state },
      { nodes: [event.key], ...at(receipt.entry) },
    );
  return found;
}

/** The types that the profile lists, and those among which a rule looks for a record that must be there. */
const neededTypes: (context: Context) => ReadonlySet<string> = memoize(
  ({ profile, rulebooks }) =>
    new Set([
      ...profile.types.keys(),
      ...rulebooks
        .flatMap(({ rules }) => rules)
        .flatMap((rule) => (rule.form === "each" && !rule.isWithout ? rule.partners?.eventType || [] : [])),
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
