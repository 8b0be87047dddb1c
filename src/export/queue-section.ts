// The table of results that opens a report on many.

import { failedCodes, outcomeOf, questionCodes, toneOf, URGENCY } from "../report/outcome.ts";
import type { Report } from "../report/report.ts";
import { totalsOf } from "../report/totals.ts";
import { standingText } from "../review/reviewer.ts";
import { standingOf } from "../review/standing.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { fileLabeller, type Judged } from "../views/basis.ts";
import { code, html, lines, type Markup, muted, table, toneBadge } from "./html.ts";
import { rulebooksSection } from "./identity-section.ts";

/** What needs attention comes first. */
export function queueSection(report: Report, allDetails: readonly Judged[], reviewer: ReviewerPart): Markup {
  const { tone, sentence } = totalsOf(report);
  const urgency = ({ result }: Judged): number => URGENCY[toneOf(result)];
  const fileLabel = fileLabeller(allDetails);
  const rows = allDetails
    .filter(({ result }) => !result.advisory)
    .sort((a, b) => urgency(a) - urgency(b))
    .map((details) => {
      const { result, qualifiers } = details;
      const standing = standingOf(reviewer, result.id);
      return [
        lines([result.subject, muted(fileLabel(details))]),
        toneBadge(toneOf(result), outcomeOf(result)),
        lines([
          ...failedCodes(result).map(code),
          ...questionCodes(result).map((open) => html`open question ${code(open)}`),
          ...qualifiers.map((notice) => muted(html`notice ${code(notice)}`)),
        ]),
        standing.status !== "undecided" && standingText(standing, outcomeOf(result)),
      ];
    });
  const discrepancies = report.reconciliation.map(({ message }) => html`<li>${message}</li>`);
  return html`<article><div class="decision ${tone}"><p class="sentence"><b>${sentence}</b></p><p class="muted">Decisions are about the evidence. They do not say whether a claim should be paid.</p></div>${
    discrepancies.length > 0 && html`<h2>Reconciliation</h2><ul>${discrepancies}</ul>`
  }${rulebooksSection(report)}<h2>Results</h2>${table(["Subject and file", "Decision", "Reason codes, open questions and caveats", "Reviewer's disposition"], rows)}</article>`;
}
