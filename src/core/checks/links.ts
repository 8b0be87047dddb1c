import type { Context } from "../context.ts";
import { finding, type Outcome, onEvent } from "../findings.ts";
import { missingLinkKey } from "../format/element-keys.ts";
import type { CaseEvent, Link } from "../format/model.ts";
import type { RequiredEdge } from "../rules/profile/profile.ts";
import type { Finding, MissingLink } from "../verdict.ts";

export function checkLinks(context: Context): Outcome {
  const { model, profile, byType } = context;
  const findings = model.links.filter(({ from }) => !from).map((link) => unresolved(context, link));
  const missingLinks: MissingLink[] = [];
  // A required link from a type that has no event is skipped: required-evidence.ts reports the missing type.
  const applicable = profile.edges.filter((edge) => byType.has(edge.from));
  for (const edge of applicable) {
    for (const { event, earlier } of lackingRequiredLink(context, edge)) {
      const rejectedLinks = event.links.filter(({ from }) => from?.type === edge.from).map(({ key }) => key);
      const key = missingLinkKey(earlier.key, event.key);
      if (rejectedLinks.length === 0) missingLinks.push({ key, fromKey: earlier.key, toKey: event.key });
      findings.push(
        finding(
          "BROKEN_PREDECESSOR",
          { kind: "required link absent", fromType: edge.from },
          {
            ...onEvent(event, model.names.predecessor_event_ids),
            edges: rejectedLinks.length === 0 ? [key] : rejectedLinks,
          },
        ),
      );
    }
  }
  return {
    findings,
    missingLinks,
    examined: applicable.length,
    short: model.links.length + applicable.length === 0 ? "NOT_PRESENT" : undefined,
  };
}

function unresolved({ model }: Context, link: Link): Finding {
  return finding(
    "BROKEN_PREDECESSOR",
    { kind: "predecessor absent" },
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
 * The events of type `edge.to` that lack the required link from an event of type `edge.from`.
 * The link may be indirect: an amended record can rest on an earlier record of its own type that has
 * it. Events are visited in order of sequence, so that earlier record has already been judged.
 * `earlier` is the nearest event of type `edge.from`, from which the missing link is drawn.
 */
function* lackingRequiredLink(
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
