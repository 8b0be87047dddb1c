// One result, in the order in which a panel reads it.
import { isCase } from "../../evidence/case/index.ts";
import { isTraffic } from "../../evidence/traffic/index.ts";
import { withLanes } from "../../graph/lanes.ts";
import { outcomeOf } from "../../report/outcome.ts";
import { claimReferenceOf } from "../../review/standing.ts";
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";
import type { Judged } from "../../views/basis.ts";
import { overviewOf } from "../../views/overview.ts";
import { html, type Markup } from "../html.ts";
import type { ValueChoice } from "../values/choice.ts";
import { aboutSection } from "./about.ts";
import { auditSection } from "./audit.ts";
import { comparisonSections } from "./comparison.ts";
import { conclusionSections } from "./conclusion.ts";
import { detailSections } from "./detail-views.ts";
import { pictureSection, printedGraph } from "./picture.ts";
import {
  checkedSection,
  decisionSection,
  FINDINGS_PER_REASON,
  questionSection,
  reasonSections,
} from "./reasons.ts";
import { timelineSection } from "./timeline.ts";
import { valuesSection } from "./values.ts";

export function resultSection(
  details: Judged,
  { reviewer, ...choice }: ValueChoice & { reviewer: ReviewerPart },
  otherSubmission?: Judged,
): Markup {
  const overview = overviewOf(details, FINDINGS_PER_REASON);
  const { result } = overview;
  const reference = claimReferenceOf(reviewer, result.id);
  const reasons = reasonSections(details, overview);
  const questions = questionSection(overview);
  const comparison = otherSubmission && comparisonSections(details, otherSubmission, choice);
  const checked = !isTraffic(details) && checkedSection(overview);
  const graph = printedGraph(details);
  const review = result.simulation ? undefined : conclusionSections(reviewer, result.id, outcomeOf(result));
  return html`<article><h2>${details.words.subject} ${result.subject}</h2>${[
    result.simulation &&
      html`<div class="simulation"><b>SIMULATION.</b> This is a what-if copy, and not the evidence that was submitted. Changes made:<ol>${result.simulation.map((change) => html`<li>${change}</li>`)}</ol></div>`,
    isCase(details)
      ? aboutSection(details.verified, reference)
      : html`<p class="muted">From ${result.inputs[0]}.${reference && ` Our reference: ${reference}.`}</p>`,
    decisionSection(overview),
    // An open question takes the place of a reason, and otherwise follows the reasons.
    reasons.first ?? questions,
    comparison?.gist,
    review?.conclusion,
    // Where nothing failed, what was checked is the reason.
    reasons.first ? [reasons.further, questions] : checked,
    pictureSection(details, graph),
    isCase(details) && timelineSection(details.verified, withLanes(graph).titles),
    isTraffic(details) && auditSection(details, overview.checks, choice.withPayloads ?? false),
    detailSections(details),
    comparison?.section,
    isCase(details) && valuesSection(details.verified, choice),
    reasons.first && checked,
    review?.history,
  ]}</article>`;
}
