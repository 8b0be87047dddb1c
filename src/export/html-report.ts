// The report that gets filed: one document for one result or for many.

import { count, formatNumber } from "../base/text.ts";
import { hasFailed } from "../report/outcome.ts";
import type { Report } from "../report/report.ts";
import type { Judged } from "../views/basis.ts";
import { documentOf, problemsSection, signingSection } from "./document.ts";
import { type Content, html, table } from "./html.ts";
import { queueSection } from "./queue-summary.ts";
import { type ReportOptions, resultSection } from "./result-section.ts";

const NOTES_LISTED = 100;

export function htmlReport(report: Report, allDetails: readonly Judged[], options: ReportOptions): string {
  const main = allDetails.filter(({ result }) => !result.advisory);
  const simulated = allDetails.some(({ result }) => result.simulation);
  return documentOf(
    simulated ? "SIMULATION: not an evidence report" : "Evidence report",
    [
      main.length > 1 && queueSection(report, allDetails, options.reviewer),
      // Across a queue, only the audits that observed something are worth their pages.
      allDetails
        .filter(({ result }) => main.length === 1 || !result.advisory || hasFailed(result))
        .map((details) => resultSection(details, options)),
      problemsSection(report),
      notesSection(report),
      html`<h2>Limits of this report</h2><ul>
<li>A decision is about the preserved evidence and the trust named above. It is only as good as the source of that trust.</li>
<li>Values were compared only by the rules of the rulebooks named above. Documents were compared by their digests, and not read. Nobody has compared the evidence with any other invoice or claim form, unless the reviewer says so.</li>
<li>${options.withPayloads ? "This report includes payload values, private ones too, which may be personal data." : "Payload values are left out, because they may be personal data. Findings of rules quote the values that they compare, except those that the rulebook marks private."} Credentials are masked.</li>
<li>This document is not signed by the tool. To check it, verify the files with the SHA-256 digests above again.</li></ul>`,
      !simulated && signingSection(options.reviewer),
    ],
    main.length === 1 ? `${simulated ? "SIMULATION " : ""}${main[0]?.result.subject}` : undefined,
  );
}

function notesSection({ notes }: Report): Content {
  if (notes.length === 0) return undefined;
  const rows = notes
    .slice(0, NOTES_LISTED)
    .map(({ input, kind, message }) => [input, html`<span class="word">${kind}</span>`, message]);
  return html`<h2>${count(notes.length, "note")} on the files</h2>${table(["File", "What happened", "Detail"], rows)}${
    notes.length > NOTES_LISTED &&
    html`<p>The JSON report lists the other ${formatNumber(notes.length - NOTES_LISTED)}.</p>`
  }`;
}
