// What the page, the terminal and the reports need from any kind of evidence.

import { groupBy } from "../base/collections.ts";
import { isFailure } from "../core/findings.ts";
import type { Graph } from "../graph/graph.ts";
import type { Audience } from "../report/audience.ts";
import { type Catalogue, type CodeEntry, clauseOf, type KindWords } from "../report/catalogue.ts";
import type { FindingsByCheck } from "../report/check.ts";
import type { Mask } from "../report/mask.ts";
import { questionCodes } from "../report/outcome.ts";
import type { Finding, Result } from "../report/report.ts";
import type { DetailView } from "./detail-view.ts";
import type { Inspection, Preimage } from "./inspection.ts";
import { type Marking, markingBy } from "./marking.ts";

/** Failures that probably have one cause. An aid to reading: no decision depends on it. */
export interface Cause {
  /** Completes a sentence: "…, but the lab result is missing". */
  clause: string;
  /** For a broken rule, whose clause only gives its title: what happened, with the values, as a sentence. */
  happened?: string;
  /** What to ask for. If absent, the advice of the findings' codes is used. */
  needed?: string;
  /** The findings that show the cause itself. */
  direct: [Finding, ...Finding[]];
  /** The findings that probably only follow from it. */
  knockOn: Finding[];
}

/** How a reader looks into the evidence behind a result. A key names a node or an edge of the graph. */
export interface EvidenceViews {
  graph(): Graph;
  inspect(key: string): Inspection | undefined;
  preimage?(key: string, hashId: string): Preimage | undefined;
  detailViews?(): DetailView[];
}

/** A result, with its wording and its views. */
export interface ResultDetails extends EvidenceViews {
  readonly result: Result;
  /** Every finding, whereas the result keeps only the first 1,000 of each check. */
  readonly findings: FindingsByCheck;
  readonly causes: readonly Cause[];
  readonly words: KindWords;
  /** What the decision does not establish. */
  readonly limits: string;
  /** The notices, other than its open questions, that must be shown wherever its decision is shown. */
  readonly qualifiers: readonly string[];
  describe(code: string): CodeEntry;
  checkTitle(id: string): string;
  /** For a result whose wording depends on who reads it. */
  wordedFor?(audience: Audience): ResultDetails;
  /** The private values that its present wording withholds, and a way to take them out of any text. */
  readonly privacy?: { values(): readonly string[]; mask: Mask };
  preimage(key: string, hashId: string): Preimage | undefined;
  /** In a lean run: views of its own for one reader. What they work out is let go with them. */
  freshViews?(): EvidenceViews;
}

/** For an export that looks into the evidence of every result, one after another. */
export function withFreshViews<D extends ResultDetails>(details: D): D {
  return details.freshViews ? { ...details, ...details.freshViews() } : details;
}

/** Without `causes`, each failed code counts as a cause of its own. */
export function detailsOf(
  { words, checks, codes, limits, qualifiers = [] }: Catalogue,
  { result, findings, causes }: { result: Result; findings: FindingsByCheck; causes?: readonly Cause[] },
  viewsOf: (marking: Marking) => EvidenceViews,
): ResultDetails {
  const describe =
    typeof codes === "function" ? codes : (code: string): CodeEntry => codes[code] as CodeEntry;
  return {
    result,
    findings,
    causes: causes ?? causesByCode([...findings.values()].flat(), describe),
    words,
    limits: typeof limits === "string" ? limits : (limits[result.decision ?? ""] ?? ""),
    qualifiers: qualifiers.filter(
      (code) => result.notices.includes(code) && !questionCodes(result).includes(code),
    ),
    describe,
    checkTitle: (id: string): string => checks[id]?.title ?? id,
    preimage: (): undefined => undefined,
    ...viewsOf(markingBy(findings, describe)),
  };
}

export function causesByCode(findings: readonly Finding[], describe: ResultDetails["describe"]): Cause[] {
  return [...groupBy(findings.filter(isFailure), ({ code }) => code)].map(([code, direct]) => ({
    clause: clauseOf(describe(code)),
    direct,
    knockOn: [],
  }));
}
