import { counter, groupBy } from "../../../base/collections.ts";
import { listOf, quote } from "../../../base/text.ts";
import { isCaseCode } from "../../codes.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../format/commitments.ts";
import type { FieldNames, NodeType, RequiredEdge } from "./profile.ts";

interface Rules {
  claimType: string;
  types: readonly NodeType[];
  edges: readonly RequiredEdge[];
  names: FieldNames;
}

/** Why no case could satisfy these rules, or why satisfying them would prove nothing. */
export function faultsOf(rules: Rules): string[] {
  return [...typeFaults(rules), ...edgeFaults(rules), ...nameFaults(rules.names)];
}

function* typeFaults({ types, claimType }: Rules): Generator<string> {
  const timesListed = counter<string>();
  for (const [index, { type, min, max, missingCode }] of types.entries()) {
    const place = `/node_types/${index}`;
    if (timesListed(type) > 1) yield `${place} lists the type ${quote(type)} again`;
    if (max !== undefined && max < min) yield `${place} has a max of ${max}, below its min of ${min}`;
    if (isCaseCode(missingCode)) yield `${place} takes the code ${missingCode}, which has another meaning`;
    if (type === claimType && min === 0)
      yield `${place} makes the claim optional, so a bundle without one would pass`;
  }
  if (!types.some(({ type }) => type === claimType))
    yield `/claim_type ${quote(claimType)} is not among the node types`;
}

function* edgeFaults({ types, edges }: Rules): Generator<string> {
  const known = new Set(types.map(({ type }) => type));
  for (const [index, edge] of edges.entries()) {
    for (const end of ["from", "to"] as const) {
      if (!known.has(edge[end])) yield `/edges/${index}/${end} names the unknown type ${quote(edge[end])}`;
    }
  }
  const cycle = cycleIn(edges);
  if (cycle.length > 0)
    yield `/edges form a cycle through ${listOf(cycle.map(quote), 6)}, which no order of events can satisfy`;
}

/**
 * The types on one cycle, if there is any. Types with no incoming edge are removed until none is
 * left. Each remaining type then has a predecessor, so walking backwards must come round to a type again.
 */
function cycleIn(edges: readonly RequiredEdge[]): string[] {
  const incoming = new Map(
    [...groupBy(edges, (edge) => edge.to)].map(([type, into]) => [type, new Set(into)]),
  );
  const outgoing = groupBy(edges, (edge) => edge.from);
  const free = [...outgoing.keys()].filter((type) => !incoming.has(type));
  for (const type of free) {
    for (const edge of outgoing.get(type) ?? []) {
      incoming.get(edge.to)?.delete(edge);
      if (incoming.get(edge.to)?.size === 0 && incoming.delete(edge.to)) free.push(edge.to);
    }
  }
  const walked = new Set<string>();
  let [type] = incoming.keys();
  while (type !== undefined && !walked.has(type)) {
    walked.add(type);
    const [edge] = incoming.get(type) ?? [];
    type = edge?.from;
  }
  const walk = [...walked];
  return type === undefined ? [] : walk.slice(walk.indexOf(type)).reverse();
}

function* nameFaults(names: FieldNames): Generator<string> {
  const timesUsed = counter<string>();
  for (const [role, name] of Object.entries(names)) {
    if (UNCOMMITTED_EVENT_FIELDS.has(name))
      yield `/fields/${role} names ${quote(name)}, which no hash covers`;
    if (timesUsed(name) > 1) yield `/fields/${role} uses the name ${quote(name)} a second time`;
  }
}
