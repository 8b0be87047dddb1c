// What the page, the terminal and the reports need from any kind of evidence.

import { groupBy } from "../base/collections.ts";
import type { Graph } from "../graph/graph.ts";
import { type CodeEntry, clauseOf } from "../report/catalogue.ts";
import { isFailure } from "../report/check.ts";
import type { Finding, Result } from "../report/report.ts";
import type { DetailView } from "./detail-view.ts";
import type { Inspection, Preimage } from "./inspection.ts";

/** Failures that probably have one cause. An aid to reading: no decision depends on it. */
export interface Cause {
  /** Completes a sentence: "…, but the lab result is missing". */
  clause: string;
  /** What to ask for, where that is not the advice of the first finding's code. */
  needed?: string;
  /** The findings that show the cause itself. */
  direct: [Finding, ...Finding[]];
  /** The findings that probably only follow from it. */
  knockOn: Finding[];
}

/** A result, and the means to look into the evidence behind it. */
export interface ResultDetails {
  readonly result: Result;
  /** Every finding by check id, where the result keeps only the first of them. */
  readonly findings: ReadonlyMap<string, readonly Finding[]>;
  readonly causes: readonly Cause[];
  /** What the decision does not establish. */
  readonly limits: string;
  /** The notices that go wherever the decision goes. */
  readonly qualifiers: readonly string[];
  describe(code: string): CodeEntry;
  checkTitle(id: string): string;
  graph(): Graph;
  inspect(key: string): Inspection | undefined;
  preimage(key: string, hashId: string): Preimage | undefined;
  detailViews?(): DetailView[];
}

/** For evidence whose failures do not follow from one another: each code is a cause of its own. */
export function causesByCode(findings: readonly Finding[], describe: ResultDetails["describe"]): Cause[] {
  return [...groupBy(findings.filter(isFailure), ({ code }) => code)].map(([code, direct]) => ({
    clause: clauseOf(describe(code)),
    direct,
    knockOn: [],
  }));
}
