import { memoize } from "../../../base/collections.ts";
import type { Graph, GraphEdge, GraphElement, GraphNode } from "../../../graph/graph.ts";
import { labelOf } from "../../../trust/profile/profile.ts";
import type { CaseCode } from "../../../trust/reserved.ts";
import { markingBy, unmarkedNode } from "../../../views/marking.ts";
import { describeCode } from "../catalogue.ts";
import { provenanceOf } from "../provenance.ts";
import { comparisonKey, missingTypeKey } from "../read/keys.ts";
import type { CaseEvent, Link } from "../read/model.ts";
import type { VerifiedCase } from "../result.ts";
import { receiptOf } from "../verify/receipts.ts";
import { missingTypes } from "../verify/required-evidence.ts";
import { actorOf } from "./organization.ts";

/** Only these notices are drawn. The others would mark nearly every node. */
const DRAWN_NOTICES: readonly string[] = [
  "TASK_NOT_COMPLETED",
  "RECEIPT_NOT_VERIFIED",
  "MULTIPLE_CANDIDATES",
  "PAYLOAD_DIFFERS_FROM_ARTIFACT",
  "DOCUMENT_NOT_SUPPLIED",
] satisfies CaseCode[];

type Marking = Pick<GraphElement, "mark" | "tags">;

export function markingOf(
  { findings, context, result }: VerifiedCase,
  key: string,
  isEdge: boolean = false,
): Marking {
  const drawsNotice = (code: string): boolean =>
    isEdge || DRAWN_NOTICES.includes(code) || result.shared_codes?.includes(code) === true;
  return markingBy(findings, (code) => describeCode(code, context), drawsNotice)(key);
}

/** An event with nothing against it can still say that its receipt holds, or how it came to be recorded. */
function eventMarking(verified: VerifiedCase, event: CaseEvent): Marking {
  const marking = markingOf(verified, event.key);
  if (marking.mark !== "none") return marking;
  if (receiptOf(verified.context, event)?.standing === "verified")
    return { mark: "none", tags: ["✓ receipt verified"] };
  const provenance = provenanceOf(event.node);
  if (!provenance) return marking;
  const mark = provenance === "asserted_at_sealing" ? "notice" : "none";
  return { mark, tags: [provenance.replaceAll("_", " ")] };
}

export function edgeOf(verified: VerifiedCase, { key, from, fromKey, to }: Link): GraphEdge {
  const { mark, tags } = markingOf(verified, key, true);
  return { key, from: fromKey, to: to.key, ghost: !from, mark, tags };
}

/** The whole case, with placeholders (ghosts) for what should be there and is not. */
export const graphOf: (verified: VerifiedCase) => Graph = memoize((verified) => {
  const { model, profile, byType } = verified.context;
  const landmarks = new Set([...profile.types.keys()].map((type) => byType.get(type)?.at(-1)));
  const events = model.events.map((event) => ({
    ...unmarkedNode(event.key, labelOf(profile, event.type), `#${event.sequence} · ${actorOf(event)}`),
    landmark: landmarks.has(event),
    ...eventMarking(verified, event),
  }));
  const links = model.links.map((link) => edgeOf(verified, link));
  const missingLinks = new Map(
    verified.missingLinks.map(({ key, fromKey, toKey }): [string, GraphEdge] => [
      key,
      { key, from: fromKey, to: toKey, ghost: true, mark: "failure", tags: ["missing link"] },
    ]),
  );
  return {
    nodes: [...events, ...ghostNodes(verified)],
    edges: [...links, ...missingLinks.values(), ...comparisonEdges(verified)],
  };
});

/** A line between two events that a broken rule compares, where no link joins them. */
function comparisonEdges(verified: VerifiedCase): GraphEdge[] {
  const edges = new Map<string, GraphEdge>();
  for (const {
    values,
    nodes: [own = "", ...others],
    edges: keys,
  } of [...verified.findings.values()].flat())
    for (const [index, other] of values ? others.entries() : []) {
      const ends = [
        [own, other],
        [other, own],
      ] as const;
      const [from, to] = ends.find(([a, b]) => comparisonKey(a, b) === keys[index]) ?? [];
      const key = keys[index] as string;
      if (from !== undefined && to !== undefined && !edges.has(key))
        edges.set(key, { key, from, to, ghost: true, ...markingOf(verified, key, true) });
    }
  return [...edges.values()];
}

function ghostNodes({ context }: VerifiedCase): GraphNode[] {
  const ghost = (key: string, title: string, detail: string, tag: string): GraphNode => ({
    ...unmarkedNode(key, title, detail, true),
    mark: "failure",
    tags: [tag],
  });
  const unresolved = new Map(
    context.model.links.filter(({ from }) => !from).map((link) => [link.fromKey, link.predecessorId]),
  );
  return [
    ...missingTypes(context).map(({ type, label }) =>
      ghost(missingTypeKey(type), label, "required by the profile", "missing"),
    ),
    ...[...unresolved].map(([key, id]) => ghost(key, "Unknown event", id, "not in the bundle")),
  ];
}
