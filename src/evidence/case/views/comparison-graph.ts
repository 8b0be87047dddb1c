// Two copies of a case in one picture: what differs between them, and what fails in either.
import type { Graph, GraphElement, Mark } from "../../../graph/graph.ts";
import type { VerifiedCase } from "../result.ts";
import { graphOf } from "./graph.ts";

/** `altered` holds the keys of the events whose records differ. */
export function comparisonGraph(
  before: VerifiedCase,
  after: VerifiedCase,
  altered: ReadonlySet<string>,
): Graph {
  const [old, current] = [graphOf(before), graphOf(after)];
  // What one copy lacks is drawn from the other. What both lack is drawn as missing.
  const nodes = overlay(old.nodes, current.nodes, altered);
  const drawn = new Set(nodes.map(({ key }) => key));
  const edges = overlay(old.edges, current.edges, new Set()).filter(
    ({ from, to }) => drawn.has(from) && drawn.has(to),
  );
  const isCurrent = new Set(current.nodes.map(({ key }) => key));
  const describe: Graph["describe"] = (members) =>
    (isCurrent.has(members[0]?.key ?? "") ? current : old).describe?.(members);
  return { ...current, nodes, edges, describe };
}

function overlay<E extends GraphElement>(before: E[], after: E[], altered: ReadonlySet<string>): E[] {
  const byKey = (elements: E[]): Map<string, E> => new Map(elements.map((element) => [element.key, element]));
  const [old, current] = [byKey(before), byKey(after)];
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((key): E[] => {
    const [a, b] = [old.get(key), current.get(key)];
    const [inA, inB] = [a?.ghost === false, b?.ghost === false];
    const element = inB ? b : inA ? a : a && b;
    if (!element) return [];
    const change = inA === inB ? (altered.has(key) ? "altered" : undefined) : inA ? "removed" : "added";
    const failure = failureWords(
      a?.mark === "failure" && (inA || !inB),
      b?.mark === "failure" && (inB || !inA),
    );
    const mark: Mark = change ?? (failure ? "failure" : "none");
    return [{ ...element, mark, ghost: !inB, tags: [change, failure].flatMap((tag) => tag ?? []) }];
  });
}

/** Short enough to follow "altered" in a node's caption. */
function failureWords(inA: boolean, inB: boolean): string | undefined {
  if (inA && inB) return "both fail";
  return inA ? "fails in A" : inB ? "fails in B" : undefined;
}
