// How the findings of a case mark its events and links.
import { memoize, unique } from "../../../base/collections.ts";
import type { CaseCode } from "../../../core/codes.ts";
import { isFailure } from "../../../core/findings.ts";
import type { Link } from "../../../core/format/model.ts";
import type { GraphEdge, GraphElement } from "../../../graph/graph.ts";
import type { Finding } from "../../../report/report.ts";
import { findingsByElement, markingBy } from "../../../views/marking.ts";
import { describeCode } from "../catalogue.ts";
import { showsRemoval } from "../explain/causes.ts";
import type { VerifiedCase } from "../result.ts";

/** Colour means status, so only the notices that qualify an event or a link are drawn. */
const DRAWN_NOTICES: readonly string[] = [
  "TASK_NOT_COMPLETED",
  "RECEIPT_NOT_VERIFIED",
  "PAYLOAD_DIFFERS_FROM_ARTIFACT",
  "DOCUMENT_NOT_SUPPLIED",
  "VALUE_AMBIGUOUS",
  "RULE_NOT_APPLIED",
  "EDITION_NOT_ANCHORED",
] satisfies CaseCode[];

export type Marking = Pick<GraphElement, "mark" | "tags">;

/** Every failure counts alike, as in a table. */
export function markingOf(
  { findings, context, result }: VerifiedCase,
  key: string,
  isEdge: boolean = false,
): Marking {
  if (!findingsByElement(findings).has(key)) return UNMARKED;
  const drawsNotice = (code: string): boolean =>
    DRAWN_NOTICES.includes(code) ||
    (isEdge && code === ("NON_INCREASING_EDGE" satisfies CaseCode)) ||
    result.shared_codes?.includes(code) === true;
  return markingBy(findings, (code) => describeCode(code, context), drawsNotice)(key);
}

export function edgeOf({ key, from, fromKey, to }: Link, { mark, tags }: Marking): GraphEdge {
  return { key, from: fromKey, to: to.key, ghost: !from, mark, tags };
}

/** In a picture only the cause is loud. What follows from it is quiet, and so is the other side of a comparison. */
export function drawnMarkingOf(verified: VerifiedCase, key: string, isEdge: boolean = false): Marking {
  const findings = findingsByElement(verified.findings).get(key);
  if (!findings) return UNMARKED;
  const failures = findings.filter(isFailure);
  if (failures.length === 0) return markingOf(verified, key, isEdge);
  const tagsOf = (some: readonly Finding[]): string[] =>
    unique(some.map(({ code }) => describeCode(code, verified.context).tag));
  const direct = failures.filter((finding) => !knockOnIn(verified).has(finding));
  const blaming = direct.filter((finding) => isEdge || blames(verified, finding, key));
  if (blaming.length > 0) return { mark: "failure", tags: tagsOf(blaming) };
  return direct.some(({ values }) => values)
    ? { mark: "compared", tags: [] }
    : { mark: "knock-on", tags: tagsOf(failures) };
}

export const UNMARKED: Marking = { mark: "none", tags: [] };

const knockOnIn: (verified: VerifiedCase) => ReadonlySet<Finding> = memoize(
  ({ causes }) => new Set(causes.flatMap(({ knockOn }) => knockOn)),
);

/** A rule blames the first of its events. An event whose predecessor was removed is itself as it was sealed. */
function blames({ context }: VerifiedCase, finding: Finding, key: string): boolean {
  return finding.values ? finding.nodes[0] === key : !showsRemoval(finding, context);
}
