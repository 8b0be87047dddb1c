// The shape of the graph: all events are of one case, have distinct ids, lead to the final claim, and
// come after their predecessors.
import { count, quote } from "../../base/text.ts";
import type { Finding } from "../../report/report.ts";
import { type Context, finding, nameOf, type Outcome, onEvent } from "../context.ts";
import type { CaseEvent } from "../format/model.ts";

export function checkMembership({ model, profile, targetCase }: Context): Outcome {
  if (targetCase === undefined || model.events.length === 0) {
    return { findings: [], summary: "There are no events", short: "NOT_PRESENT" };
  }
  const findings = model.events
    .filter((event) => event.caseId !== targetCase)
    .map((event) =>
      finding(
        "CASE_MISMATCH",
        `The ${nameOf(profile, event)} belongs to case ${quote(event.caseId)}, not ${quote(targetCase)}.`,
        {
          ...onEvent(event, "case_id"),
          recorded: event.caseId,
          recomputed: targetCase,
        },
      ),
    );
  return {
    findings,
    summary: `${count(model.events.length, "event")} compared with case ${quote(targetCase)}`,
  };
}

export function checkGraph({ model, profile, finalClaim }: Context): Outcome {
  const repeated = [...model.byId.values()]
    .filter((copies) => copies.length > 1)
    .map((copies) =>
      finding("DUPLICATE_EVENT_ID", `${count(copies.length, "event")} share the id ${quote(copies[0].id)}.`, {
        ...onEvent(copies[1] ?? copies[0], model.names.event_id),
        nodes: copies.map(({ key }) => key),
      }),
    );
  if (!finalClaim) {
    return {
      findings: repeated,
      summary: "Ids compared; with no claim, nothing can be traced back from one",
      short: "INCONCLUSIVE",
    };
  }
  const reached = reachableFrom(finalClaim);
  const orphans = model.events
    .filter((event) => !reached.has(event))
    .map((event) =>
      finding(
        "ORPHANED_EVIDENCE",
        `The final claim does not rest on the ${nameOf(profile, event)}.`,
        onEvent(event),
      ),
    );
  return {
    findings: repeated.concat(orphans),
    summary: `${reached.size} of ${count(model.events.length, "event")} reached from the final claim`,
  };
}

/** The claim and every event that it rests on, directly or through others. */
export function reachableFrom(claim: CaseEvent): Set<CaseEvent> {
  const reached = new Set([claim]);
  // Looping over a set also visits the items that are added during the loop.
  for (const event of reached) {
    for (const { from } of event.links) if (from) reached.add(from);
  }
  return reached;
}

export function checkOrder({ model, profile }: Context): Outcome {
  const findings: Finding[] = [];
  const isRequired = (from: CaseEvent, to: CaseEvent): boolean =>
    profile.edges.some((edge) => edge.from === from.type && edge.to === to.type);
  for (const { key, from, to } of model.links) {
    if (!from || from.sequence < to.sequence) continue;
    const message = `The ${nameOf(profile, to)} at position ${to.sequence} rests on the ${nameOf(profile, from)} at position ${from.sequence}, which is not earlier.`;
    findings.push(
      finding(isRequired(from, to) ? "WRONG_ORDER" : "NON_INCREASING_EDGE", message, {
        ...onEvent(to, model.names.sequence),
        nodes: from === to ? [to.key] : [from.key, to.key],
        edges: [key],
        recorded: String(to.sequence),
        recomputed: `above ${from.sequence}`,
      }),
    );
  }
  // Only a link that the profile requires can fail this check.
  const short = model.links.some(({ from, to }) => from && isRequired(from, to)) ? undefined : "NOT_PRESENT";
  return { findings, short, summary: `Positions compared along ${count(model.links.length, "link")}` };
}
