import { fileNamePart } from "../../base/file-name.ts";
import { truncate } from "../../base/text.ts";
import { graphSvg } from "../../export/graph-svg.ts";
import { htmlReport, type ReportOptions } from "../../export/html-report.ts";
import { printableJson } from "../../export/json.ts";
import { queueCsv } from "../../export/queue-csv.ts";
import { queueSummary } from "../../export/queue-summary.ts";
import { evidenceOfCase } from "../../export/review-scope.ts";
import { type SaveOptions, savedReview } from "../../export/saved-review.ts";
import { fold } from "../../graph/fold.ts";
import { layOut } from "../../graph/layout.ts";
import type { Dossier } from "../../result/dossier.ts";
import { outcomeOf } from "../../result/outcome.ts";
import type { Report } from "../../result/report.ts";
import { notedBeyond } from "../../workspace/notes.ts";
import type { Evaluation } from "../../workspace/workspace.ts";

export interface ExportRequest extends ReportOptions, SaveOptions {
  format: "html" | "json" | "picture" | "summary" | "csv" | "review";
  /** The result on screen, if it is not the queue. */
  resultId: string | undefined;
}

export interface ExportedFile {
  name: string;
  type: string;
  content: string | Uint8Array<ArrayBuffer>;
  /** Some of the reviewer's notes are not in this saved review. */
  leavesNotes?: boolean;
}

export async function exportFile(
  evaluation: Evaluation,
  request: ExportRequest,
  shown: Dossier | undefined,
): Promise<ExportedFile> {
  const { report } = evaluation;
  const all = [...evaluation.dossiers.values()];
  const simulated = shown?.result.simulation !== undefined;
  const stem = `${simulated ? "SIMULATION-" : ""}${shown ? fileNamePart(shown.result.subject) : "queue"}`;
  switch (request.format) {
    case "html": {
      const dossiers = shown
        ? [shown, ...all.filter(({ result }) => result.parent === shown.result.id)]
        : all;
      return {
        name: `${stem}-report.html`,
        type: "text/html",
        content: htmlReport(shown ? narrowed(report, shown, all) : report, dossiers, request),
      };
    }
    case "json": {
      const whole =
        shown && simulated ? { ...narrowed(report, shown, all), results: [shown.result] } : report;
      return {
        name: `${simulated || all.filter(({ result }) => !result.parent).length === 1 ? stem : "caseverify"}-report.json`,
        type: "application/json",
        content: printableJson(whole),
      };
    }
    case "picture":
      return { name: `${stem}-graph.png`, type: "image/svg+xml", content: pictureOf(shown) };
    case "summary":
      return {
        name: "queue-summary.html",
        type: "text/html",
        content: queueSummary(report, all, request.reviewer),
      };
    case "csv":
      return { name: "queue.csv", type: "text/csv", content: queueCsv(report, all, request.reviewer) };
    case "review":
      return await reviewFile(evaluation, request);
  }
}

/** A report that is filed with one case must not name the other cases on the desk. */
function narrowed(report: Report, { result }: Dossier, all: readonly Dossier[]): Report {
  const others = all.filter((other) => other.result.subject !== result.subject && !other.result.parent);
  const unlisted = report.reconciliation.some(({ kind }) => kind === "no-bundle");
  if (others.length === 0 && !unlisted) return report;
  const concerns = ({ input }: { input: string }): boolean => result.inputs.includes(input);
  return {
    ...report,
    trust: report.trust.filter(({ case_id }) => case_id === undefined || case_id === result.subject),
    errors: report.errors.filter(concerns),
    notes: report.notes.filter(concerns),
    reconciliation: report.reconciliation.filter(({ case_id }) => case_id === result.subject),
  };
}

async function reviewFile(evaluation: Evaluation, request: ExportRequest): Promise<ExportedFile> {
  const { onlyCase, reviewer } = request;
  const file = { type: "application/zip", content: await savedReview(evaluation, reviewer, request) };
  if (onlyCase === undefined) return { ...file, name: "all-results-review.zip" };
  const saved = new Set(evidenceOfCase(evaluation, onlyCase).map(({ id }) => id));
  return {
    ...file,
    name: `${fileNamePart(evaluation.dossiers.get(onlyCase)?.result.subject ?? "")}-review.zip`,
    leavesNotes: notedBeyond(reviewer, saved).length > 0,
  };
}

function pictureOf(shown: Dossier | undefined): string {
  if (!shown) throw new Error("Open a result to save its graph.");
  const { result } = shown;
  const drawing = layOut(fold(shown.graph(), [], 100));
  const heading = `${result.simulation ? "SIMULATION, not the submitted evidence: " : ""}${outcomeOf(result)} · ${truncate(result.subject, 40)}`;
  return graphSvg(drawing, heading, heading).svg.text;
}
