import { addTo, memoize, unique } from "../base/collections.ts";
import { isFailure } from "../core/findings.ts";
import type { GraphEdge, GraphElement, GraphNode } from "../graph/graph.ts";
import type { CodeEntry } from "../report/catalogue.ts";
import type { FindingsByCheck } from "../report/check.ts";
import type { Finding } from "../report/report.ts";

export type Marking = (key: string) => Pick<GraphElement, "mark" | "tags">;

/**
 * Marks each graph element by the findings that name it. An element with a failure shows its failures
 * only. Any other shows the notices that `drawsNotice` accepts.
 */
export function markingBy(
  findings: FindingsByCheck,
  describe: (code: string) => CodeEntry,
  drawsNotice: (code: string) => boolean = (): boolean => true,
): Marking {
  return (key: string): ReturnType<Marking> => {
    const all = findingsByElement(findings).get(key) ?? [];
    const hasFailed = all.some(isFailure);
    const drawn = all.filter((finding) => (hasFailed ? isFailure(finding) : drawsNotice(finding.code)));
    return {
      mark: hasFailed ? "failure" : drawn.length > 0 ? "notice" : "none",
      tags: unique(drawn.map(({ code }) => describe(code).tag)),
    };
  };
}

/** The findings that name each node or edge. */
export const findingsByElement: (findings: FindingsByCheck) => ReadonlyMap<string, readonly Finding[]> =
  memoize((findings) => {
    const byElement = new Map<string, Finding[]>();
    for (const finding of [...findings.values()].flat()) {
      for (const key of finding.nodes) addTo(byElement, key, finding);
      for (const key of finding.edges) addTo(byElement, key, finding);
    }
    return byElement;
  });

export function unmarkedNode(key: string, title: string, detail: string, ghost: boolean = false): GraphNode {
  return { key, title, detail, ghost, mark: "none", tags: [] };
}

export function unmarkedEdge(key: string, from: string, to: string, ghost: boolean = false): GraphEdge {
  return { key, from, to, ghost, mark: "none", tags: [] };
}
