// A result's findings, grouped for reading and cut to a size that fits a screen or a printed page.

import { groupBy, isDefined, unique, uniqueBy } from "../base/collections.ts";
import { capitalize } from "../base/text.ts";
import { isOpenQuestion } from "../core/findings.ts";
import { type Advice, type CodeEntry, type KindWords, needing } from "../report/catalogue.ts";
import { failuresFirst } from "../report/check.ts";
import type { Check, Finding, OpenQuestion, Result } from "../report/report.ts";
import type { ResultDetails } from "./details.ts";

const ELEMENTS_PER_FINDING = 50;

export interface CodeGroup extends Omit<CodeEntry, "check"> {
  code: string;
  total: number;
  /** The first few. */
  findings: Finding[];
}

export interface CheckOverview extends Omit<Check, "findings" | "finding_count"> {
  title: string;
  groups: CodeGroup[];
}

export interface CauseOverview extends Required<Advice> {
  sentence: string;
  happened: string | undefined;
  owners: string[];
  direct: CodeGroup[];
  knockOn: CodeGroup[];
}

export interface Overview {
  /** The result, with the findings of each check grouped by code. */
  result: Omit<Result, "checks"> & { checks: CheckOverview[] };
  words: KindWords;
  limits: string;
  questions: (OpenQuestion & CodeGroup)[];
  qualifiers: CodeGroup[];
  checks: CheckOverview[];
  causes: CauseOverview[];
}

export function overviewOf(details: ResultDetails, findingsPerCode: number): Overview {
  const grouped = (findings: readonly Finding[]): CodeGroup[] =>
    [...groupBy(failuresFirst(withoutMirrored(findings)), ({ code }) => code)].map(([code, all]) => ({
      ...details.describe(code),
      severity: all[0].severity,
      code,
      total: all.length,
      findings: all.slice(0, findingsPerCode).map(abridge),
    }));
  const { checks: reported, ...result } = details.result;
  const checks = reported.map(({ id, layer, status, summary }) => ({
    id,
    layer,
    status,
    summary,
    title: details.checkTitle(id),
    groups: grouped(details.findings.get(id) ?? []),
  }));
  return {
    result: { ...result, checks },
    checks,
    words: details.words,
    limits: details.limits,
    questions: (result.open_questions ?? []).flatMap((question) =>
      grouped(openFindings(details, question.code)).map((group) => ({ ...group, ...question })),
    ),
    qualifiers: grouped(
      reported
        .flatMap(({ id }) => details.findings.get(id) ?? [])
        .filter(({ code }) => details.qualifiers.includes(code)),
    ),
    causes: details.causes.map(({ clause, happened, needed, direct, knockOn }) => ({
      sentence: `${capitalize(clause)}.`,
      happened,
      ...adviceFrom(
        needed ? [needing(needed)] : unique(direct.map(({ code }) => code)).map(details.describe),
      ),
      owners: unique(direct.map(({ owner }) => owner).filter(isDefined)).slice(0, 12),
      direct: grouped(direct),
      knockOn: grouped(knockOn),
    })),
  };
}

/** The findings behind one open question. Every rule that meets a gap reports it, and it is listed once. */
export function openFindings({ findings }: ResultDetails, code: string): Finding[] {
  const open = [...findings.values()].flat().filter((one) => one.code === code && isOpenQuestion(one));
  return uniqueBy(open, gistOf);
}

/** Each of two lines that are alike is blamed for the other, and a reader needs to be told once. */
export function withoutMirrored(findings: readonly Finding[]): Finding[] {
  const keyOf = (finding: Finding): Finding | string =>
    finding.values
      ? JSON.stringify([
          finding.code,
          finding.message,
          finding.values.map(({ node, path }) => `${node} ${path}`).sort(),
        ])
      : finding;
  return uniqueBy(findings, keyOf);
}

export function gistOf({ nodes, path, message }: Finding): string {
  return JSON.stringify([nodes[0], path, message]);
}

function adviceFrom(entries: readonly Advice[]): Required<Advice> {
  return {
    ask: unique(entries.map(({ ask }) => ask)).join(" "),
    request: unique(entries.map(({ request = "explain this." }) => request)).join(" Please also "),
  };
}

export function abridge(finding: Finding): Finding {
  return {
    ...finding,
    nodes: finding.nodes.slice(0, ELEMENTS_PER_FINDING),
    edges: finding.edges.slice(0, ELEMENTS_PER_FINDING),
  };
}
