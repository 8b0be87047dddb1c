// The shape of the graph: all events are of one case, have distinct ids, lead to the final claim, and
// come after their predecessors.

import type { Context } from "../context.ts";
import { differing, finding, type Outcome, onEvent, outcomeOf } from "../findings.ts";
import type { CaseEvent } from "../format/model.ts";
import type { Finding } from "../verdict.ts";

export function checkMembership({ model, targetCase }: Context): Outcome {
  const findings = model.events
    .filter((event) => event.caseId !== targetCase)
    .map((event) =>
      finding(
        "CASE_MISMATCH",
        { kind: "other case" },
        differing(onEvent(event, "case_id"), event.caseId, targetCase),
      ),
    );
  return outcomeOf(findings, model.events.length);
}

export function checkGraph({ model, profile, finalClaim }: Context): Outcome {
  const repeated = [...model.byId.values()]
    .filter((copies) => copies.length > 1)
    .map((copies) =>
      finding(
        "DUPLICATE_EVENT_ID",
        { kind: "repeated id" },
        {
          ...onEvent(copies[1] ?? copies[0], model.names.event_id),
          nodes: copies.map(({ key }) => key),
        },
      ),
    );
  if (!finalClaim) return { findings: repeated, examined: 0, short: "INCONCLUSIVE" };
  const reached = reachableFrom(finalClaim);
  const orphans = model.events
    .filter((event) => !reached.has(event))
    .map((event) =>
      // A sealed claim cannot cite what a later edition added.
      event.edition > 1 || (profile.allowsAside && !profile.types.has(event.type))
        ? finding("RECORD_ASIDE", { kind: "aside" }, onEvent(event))
        : finding("ORPHANED_EVIDENCE", { kind: "orphan" }, onEvent(event)),
    );
  return { findings: repeated.concat(orphans), examined: reached.size };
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
    // A sealed event could not take its position after one that was supplied later.
    if (!from || from.sequence < to.sequence || from.edition > to.edition) continue;
    findings.push(
      finding(
        isRequired(from, to) ? "WRONG_ORDER" : "NON_INCREASING_EDGE",
        { kind: "out of order" },
        {
          ...onEvent(to, model.names.sequence),
          nodes: from === to ? [to.key] : [from.key, to.key],
          edges: [key],
          recorded: String(to.sequence),
          recomputed: `above ${from.sequence}`,
        },
      ),
    );
  }
  // Only a link that the profile requires can fail this check.
  const short = model.links.some(({ from, to }) => from && isRequired(from, to)) ? undefined : "NOT_PRESENT";
  return { findings, short, examined: model.links.length };
}
