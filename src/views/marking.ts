import { unique } from "../base/collections.ts";
import type { GraphElement } from "../graph/graph.ts";
import { isFailure } from "../report/check.ts";
import type { ResultDetails } from "./details.ts";
import { findingsByElement } from "./overview.ts";

export type Marking = (key: string) => Pick<GraphElement, "mark" | "tags">;

/** How each element stands out, by the findings that name it. Its failures hide its notices. */
export function markingBy(findings: ResultDetails["findings"], describe: ResultDetails["describe"]): Marking {
  return (key: string): ReturnType<Marking> => {
    const all = findingsByElement(findings).get(key) ?? [];
    const failures = all.filter(isFailure);
    return {
      mark: failures.length > 0 ? "failure" : all.length > 0 ? "notice" : "none",
      tags: unique((failures.length > 0 ? failures : all).map(({ code }) => describe(code).tag)),
    };
  };
}
