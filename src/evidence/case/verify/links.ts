import { count, inSentence, quote } from "../../../base/text.ts";
import type { Finding } from "../../../report/report.ts";
import { labelOf, type RequiredEdge } from "../../../trust/profile/profile.ts";
import { missingLinkKey } from "../read/keys.ts";
import type { CaseEvent, Link } from "../read/model.ts";
import { type Context, finding, type MissingLink, nameOf, type Outcome, onEvent } from "./context.ts";

export function checkLinks(context: Context): Outcome {
  const { model, profile, byType } = context;
  const findings = model.links.filter(({ from }) => !from).map((link) => unresolved(context, link));
  const missingLinks: MissingLink[] = [];
  // With no event of the earlier type, the fault is that type's own missing code.
  const applicable = profile.edges.filter((edge) => byType.has(edge.from));
  for (const edge of applicable) {
    for (const { event, earlier } of notResting(context, edge)) {
      const attempts = event.links.filter(({ from }) => from?.type === edge.from).map(({ key }) => key);
      const key = missingLinkKey(earlier.key, event.key);
      if (attempts.length === 0) missingLinks.push({ key, fromKey: earlier.key, toKey: event.key });
      const needed = inSentence(labelOf(profile, edge.from));
      const fault =
        event.caseId === context.targetCase
          ? "does not rest on any"
          : "is in another case, so it cannot rest on any";
      findings.push(
        finding("BROKEN_PREDECESSOR", `The ${nameOf(profile, event)} ${fault} ${needed} of this case.`, {
          ...onEvent(event, model.names.predecessor_event_ids),
          edges: attempts.length === 0 ? [key] : attempts,
        }),
      );
    }
  }
  return {
    findings,
    missingLinks,
    summary: `${count(model.links.length, "link")} followed; ${applicable.length} of ${count(profile.edges.length, "required step")} could be examined`,
    short: model.events.length === 0 ? "NOT_PRESENT" : undefined,
  };
}

function unresolved({ model, profile }: Context, link: Link): Finding {
  return finding(
    "BROKEN_PREDECESSOR",
    `The ${nameOf(profile, link.to)} rests on ${quote(link.predecessorId)}, which is not in the bundle.`,
    {
      ...onEvent(link.to, model.names.predecessor_event_ids, link.position),
      nodes: [link.to.key, link.fromKey],
      edges: [link.key],
      recorded: link.predecessorId,
      recomputed: "(no such event)",
    },
  );
}

/**
 * The events of the edge's later type that rest on no event of its earlier type, each with the
 * nearest one that it might have rested on. An amendment rests on what it amends; that has a lower
 * sequence, so one pass in leaf order settles it first.
 */
function* notResting(
  { byType, targetCase }: Context,
  edge: RequiredEdge,
): Generator<{ event: CaseEvent; earlier: CaseEvent }> {
  const candidates = byType.get(edge.from) ?? [];
  const resting = new Set<CaseEvent>();
  let nearest = 0;
  for (const event of byType.get(edge.to) ?? []) {
    const supports = ({ from }: Link): boolean =>
      from !== undefined &&
      from.caseId === targetCase &&
      (from.type === edge.from || (from.sequence < event.sequence && resting.has(from)));
    while ((candidates[nearest + 1]?.leafIndex ?? Infinity) < event.leafIndex) nearest++;
    if (event.caseId === targetCase && event.links.some(supports)) resting.add(event);
    else yield { event, earlier: candidates[nearest] as CaseEvent };
  }
}
