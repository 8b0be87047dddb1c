// The queue as the page, the CSV and the manager's summary share it. It holds nothing that a reviewer wrote.

import { groupBy, unique } from "../../base/collections.ts";
import { capitalize, count } from "../../base/text.ts";
import type { GivenRoot } from "../../core/anchors/root.ts";
import { isFailure } from "../../core/findings.ts";
import { clauseOf } from "../../report/catalogue.ts";
import {
  failedCodes,
  hasRules,
  outcomeOf,
  questionCodes,
  type Tone,
  toneOf,
  URGENCY,
} from "../../report/outcome.ts";
import type { Discrepancy, Report, Result } from "../../report/report.ts";
import { fileLabeller, type Judged } from "../../views/basis.ts";
import { type Cell, columnsOf, listCellsByCase, rulebookCells, type ValueColumn } from "./columns.ts";

/** A result, or a case that is in the list of roots and has no result. */
export interface QueueEntry {
  /** The id of its result. */
  id: string | undefined;
  isCase: boolean;
  subject: string;
  outcome: string;
  tone: Tone;
  /** The name of its file, told apart from any other of that name. */
  file: string;
  /** In plain words, the main one first. Empty when nothing is wrong. */
  causes: string[];
  codes: string[];
  /** Its qualifying notices, in a few words each. */
  caveats: string[];
  /** How it fails to line up with the list of roots. */
  discrepancies: string[];
  /** The parties that it names, or that have a say in it. */
  parties: NonNullable<Result["custody"]>["parties"];
  existedAt?: string;
  /** Set from the second on. */
  edition?: number;
  /** The bundle, or a document beside it, is not as it was sealed. */
  isAltered: boolean;
  /** It is a case, and no rule applies to it. */
  isUncompared: boolean;
  /** By the key of their column. Private values are among them, so an export must pick its columns. */
  values: Record<string, string>;
}

export interface Queue {
  entries: QueueEntry[];
  /** Only those in which some entry has a value. */
  columns: ValueColumn[];
}

export const DISCREPANCY_WORDS: Record<Discrepancy["kind"], string> = {
  "no-bundle": "listed, but no bundle",
  "unread-bundle": "no readable bundle",
  "not-listed": "not listed",
  "unread-root": "no readable root",
  "root-under-other-id": "root listed under another id",
  "conflicting-roots": "roots conflict",
  "several-submissions": "several submissions",
};

type Unfinished = Omit<QueueEntry, "values"> & { cells: Cell[] };

export function queueOf(
  report: Report,
  allDetails: readonly Judged[],
  roots: readonly GivenRoot[] = [],
): Queue {
  const listed = listCellsByCase(roots);
  const all = [...resultsOf(report, allDetails), ...lackingIn(report)].map((entry) => ({
    ...entry,
    cells: [...entry.cells, ...((entry.isCase && listed.get(entry.subject)) || [])],
  }));
  return {
    columns: columnsOf(all.flatMap(({ cells }) => cells)),
    entries: all.map(({ cells, ...entry }) => ({
      ...entry,
      values: Object.fromEntries(cells.map(({ column, text }) => [column.key, text])),
    })),
  };
}

function resultsOf({ reconciliation }: Report, allDetails: readonly Judged[]): Unfinished[] {
  const fileLabel = fileLabeller(allDetails);
  const discrepancies = groupBy(
    reconciliation.flatMap(({ kind, results = [] }) => results.map((id) => ({ kind, id }))),
    ({ id }) => id,
  );
  return allDetails
    .filter(({ result }) => !result.advisory)
    .map((details) => {
      const { result, qualifiers } = details;
      return {
        id: result.id,
        isCase: result.kind === "case",
        subject: result.subject,
        outcome: outcomeOf(result),
        tone: toneOf(result),
        file: fileLabel(details),
        causes: causesOf(details),
        codes: [...failedCodes(result), ...questionCodes(result), ...qualifiers],
        caveats: qualifiers
          .filter((code) => !result.shared_codes?.includes(code))
          .map((code) => details.describe(code).tag),
        discrepancies: unique(discrepancies.get(result.id)?.map(({ kind }) => DISCREPANCY_WORDS[kind]) ?? []),
        isAltered:
          result.kind === "case" &&
          result.checks.some(
            ({ id, layer, findings }) =>
              layer === "protection" &&
              id !== "profile" &&
              findings.some((one) => isFailure(one) && !one.values),
          ),
        isUncompared: result.kind === "case" && !hasRules(result),
        parties: result.custody?.parties ?? [],
        existedAt: result.existed_at,
        edition: result.editions?.length,
        cells: rulebookCells(details),
      };
    });
}

/** Unlike a finding's message, a cause quotes no value of a case. */
function causesOf({ result, causes, describe }: Judged): string[] {
  const clauses = [
    ...causes.map(({ clause }) => clause.replace(/^the case (?=breaks)/, "")),
    ...(result.shared_codes ?? []).map((code) => clauseOf(describe(code))),
  ];
  // An open question is the main cause only where a root was given.
  if (clauses.length === 0 && toneOf(result) === "open" && result.decision !== "INCONCLUSIVE")
    clauses.push(whyOpen(result));
  clauses.push(...questionCodes(result).map((code) => `open question: ${describe(code).tag}`));
  return unique(clauses).map(capitalize);
}

function whyOpen({ kind, traffic, computed_root, decision }: Judged["result"]): string {
  if (traffic) return "Bodies of requests or responses are missing or unreadable";
  if (kind === "agent-card" && decision === "valid-partial") return "The signature leaves fields uncovered";
  return computed_root ? "No trusted root" : "Not anchored by a trusted key";
}

function lackingIn({ reconciliation }: Report): Unfinished[] {
  return reconciliation
    .filter(({ kind }) => kind === "no-bundle" || kind === "unread-bundle")
    .map(({ case_id, kind }) => ({
      id: undefined,
      isCase: true,
      subject: case_id,
      outcome: kind === "no-bundle" ? "NO BUNDLE" : "NOT READ",
      tone: "open",
      file: "",
      causes: [kind === "no-bundle" ? "Listed, but no bundle" : "Listed, but no readable bundle"],
      codes: [],
      caveats: [],
      discrepancies: [],
      isAltered: false,
      isUncompared: false,
      parties: [],
      cells: [],
    }));
}

/** A case with several submissions is counted once, as the one that is most in doubt. */
export function onePerCase(entries: readonly QueueEntry[]): QueueEntry[] {
  return [...groupBy(entries, (entry) => (entry.isCase ? entry.subject : entry)).values()].map((same) =>
    same.reduce((a, b) => (URGENCY[b.tone] < URGENCY[a.tone] ? b : a)),
  );
}

/** Whether some cases had their values compared and others did not, so that each of those must be marked. */
export function isPartlyCompared({ entries }: Queue): boolean {
  const cases = entries.filter(({ id, isCase }) => isCase && id !== undefined);
  return unique(cases.map(({ isUncompared }) => isUncompared)).length > 1;
}

/** What the queue's decisions leave open for want of a rulebook, if anything. */
export function uncomparedSentence(queue: Queue): string | undefined {
  const total = queue.entries.filter(({ isUncompared }) => isUncompared).length;
  if (total === 0) return undefined;
  return isPartlyCompared(queue)
    ? `No rule applies to ${count(total, "case")}, whose values were not compared.`
    : "No rule was applied, so no values were compared.";
}

/** What must be read together with an entry's decision. */
export function remarksOn(entry: QueueEntry, marksUncompared: boolean): string[] {
  return [
    ...(marksUncompared && entry.isUncompared ? ["values not compared"] : []),
    ...entry.discrepancies,
    ...entry.caveats,
  ];
}
