import { isDefined } from "../../base/collections.ts";
import { fileNamePart } from "../../base/file-name.ts";
import { truncate } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { isCase } from "../../evidence/case/index.ts";
import { deferredNote } from "../../evidence/traffic/index.ts";
import { graphSvg } from "../../export/graph-svg.ts";
import { htmlReport, type ReportOptions } from "../../export/html-report.ts";
import { reportOn } from "../../export/one-result.ts";
import { queueCsv } from "../../export/queue-csv.ts";
import { queueSummary, type SummaryChoice } from "../../export/queue-summary.ts";
import { publishedGraph } from "../../export/sections/picture.ts";
import { fold } from "../../graph/fold.ts";
import { printableJson } from "../../json/printable.ts";
import { OFFICE, OUTSIDER } from "../../report/audience.ts";
import { outcomeOf } from "../../report/outcome.ts";
import { notedBeyond } from "../../review/notes.ts";
import { type SaveOptions, savedReview } from "../../review/save.ts";
import { evidenceOfCase } from "../../review/scope.ts";
import type { Evaluation } from "../../verify/workspace.ts";
import type { Judged } from "../../views/basis.ts";
import { published, publishedOne } from "../../views/published.ts";
import type { OpenResults } from "./open-results.ts";

export interface ExportRequest extends ReportOptions, SaveOptions {
  format: "html" | "json" | "picture" | "summary" | "csv" | "review";
  /** The result on screen, if it is not the queue. */
  resultId: string | undefined;
  /** The id of another submission, for the report on one case. */
  compareWith?: string;
  /** For the summary. The CSV takes only its `columns`. */
  queueChoice?: SummaryChoice;
}

export interface ExportedFile {
  name: string;
  type: string;
  content: string | Uint8Array<ArrayBuffer>;
  /** Some of the reviewer's notes are not in this saved review. */
  leavesNotes?: boolean;
}

export async function exportFile(open: OpenResults, request: ExportRequest): Promise<ExportedFile> {
  const shown = request.resultId === undefined ? undefined : open.details(request.resultId);
  const showsAudits = ["json", "review"].includes(request.format) || (request.format === "html" && !shown);
  const evaluation = showsAudits ? await open.whole() : (open.evaluation as Evaluation);
  const { report, trust } = evaluation;
  const { reviewer, queueChoice } = request;
  const all = [...evaluation.allDetails.values()];
  const simulated = shown?.result.simulation !== undefined;
  const stem = `${simulated ? "SIMULATION-" : ""}${shown ? fileStem(evaluation, shown) : "queue"}`;
  switch (request.format) {
    case "html":
      return {
        name: `${stem}-report.html`,
        type: "text/html",
        content: shown ? await reportOnOne(open, shown, request) : htmlReport(report, all, request),
      };
    case "json": {
      const whole =
        shown && simulated
          ? published(reportOn(report, [shown]), [shown], OUTSIDER)
          : published(report, all, OFFICE);
      return {
        name: `${simulated || all.filter(({ result }) => !result.parent).length === 1 ? stem : "caseverify"}-report.json`,
        type: "application/json",
        content: printableJson(whole.report),
      };
    }
    case "picture":
      return { name: `${stem}-graph.png`, type: "image/svg+xml", content: pictureOf(shown) };
    case "summary":
      return {
        name: "queue-summary.html",
        type: "text/html",
        content: queueSummary(report, all, reviewer, trust.roots, queueChoice),
      };
    case "csv":
      return {
        name: "queue.csv",
        type: "text/csv",
        content: queueCsv(report, all, reviewer, trust.roots, queueChoice?.columns),
      };
    case "review":
      return await reviewFile(evaluation, request);
  }
}

/** Where another open result would get the same name, even in other capitals, each gets a mark of its own. */
function fileStem({ allDetails }: Evaluation, { result }: Judged): string {
  const stem = fileNamePart(result.subject);
  const isShared = [...allDetails.values()].some(
    ({ result: other }) =>
      !other.parent &&
      other.id !== result.id &&
      fileNamePart(other.subject).toLowerCase() === stem.toLowerCase(),
  );
  return isShared && !result.simulation ? `${stem}-${sha256Hex(result.id).slice(0, 8)}` : stem;
}

export async function reportOnOne(
  open: OpenResults,
  shown: Judged,
  options: ReportOptions & Pick<ExportRequest, "compareWith">,
): Promise<string> {
  const { report, allDetails } = open.evaluation as Evaluation;
  const audit = await open.caseAudit(shown.result.id);
  const inner = [audit, ...allDetails.values()]
    .filter(isDefined)
    .filter(({ result }) => result.parent === shown.result.id);
  const own = reportOn(report, [shown, ...inner]);
  const bundle = isCase(shown) && !shown.result.simulation ? shown.verified.context.model.bundle : undefined;
  const notes = [...own.notes, ...(!audit && bundle?.exchanges.length ? [deferredNote(bundle)] : [])];
  const other = allDetails.get(options.compareWith ?? "");
  const comparisons = new Map(other && [[shown.result.id, other]]);
  return htmlReport({ ...own, notes }, [shown, ...inner], options, comparisons);
}

async function reviewFile(evaluation: Evaluation, request: ExportRequest): Promise<ExportedFile> {
  const { onlyCase, reviewer } = request;
  const file = { type: "application/zip", content: await savedReview(evaluation, reviewer, request) };
  if (onlyCase === undefined) return { ...file, name: "all-results-review.zip" };
  const saved = new Set(evidenceOfCase(evaluation, onlyCase).map(({ result }) => result.id));
  return {
    ...file,
    name: `${fileStem(evaluation, evaluation.allDetails.get(onlyCase) as Judged)}-review.zip`,
    leavesNotes: notedBeyond(reviewer, saved).length > 0,
  };
}

function pictureOf(shown: Judged | undefined): string {
  if (!shown) throw new Error("Open a result to save its graph.");
  const details = publishedOne(shown, OUTSIDER);
  const { result } = details;
  const heading = `${result.simulation ? "SIMULATION, not the submitted evidence: " : ""}${outcomeOf(result)} · ${truncate(result.subject, 40)}`;
  return graphSvg(fold(publishedGraph(details)), heading, heading).text;
}
