// The report that gets filed: one document for one result or for many. What a panel reads comes first, and
// what an expert needs is an annex.

import { unique } from "../base/collections.ts";
import { capitalize, count, listOf } from "../base/text.ts";
import { isCase } from "../evidence/case/index.ts";
import { hasFailed } from "../report/outcome.ts";
import type { Report } from "../report/report.ts";
import { describeStamp, NO_REVOCATION } from "../report/time-stamp-wording.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import type { Judged } from "../views/basis.ts";
import { withFreshViews } from "../views/details.ts";
import { published, publishedOne } from "../views/published.ts";
import { documentParts, firstRows, problemsSection, signingSection } from "./document.ts";
import { type Content, html, type Markup, textIn } from "./html.ts";
import { queueSection } from "./queue-section.ts";
import { annexSection } from "./sections/annex.ts";
import { pairSubmissions } from "./sections/comparison.ts";
import { resultSection } from "./sections/result.ts";
import { readerOf, type ValueChoice } from "./values/choice.ts";

const NOTES_LISTED = 100;

export interface ReportOptions extends ValueChoice {
  reviewer: ReviewerPart;
  /** Whether hashes, every check and the advisory audit follow the report. They do unless this is false. */
  annex?: boolean;
}

export function htmlReport(...args: Parameters<typeof htmlReportParts>): string {
  return [...htmlReportParts(...args)].join("");
}

/** `comparisons` gives, by a result's id, the other submission to compare it with. */
export function htmlReportParts(
  whole: Report,
  judged: readonly Judged[],
  options: ReportOptions,
  comparisons: ReadonlyMap<string, Judged> = pairSubmissions(judged),
): Iterable<string> {
  const { reviewer, annex = true } = options;
  const cases = unique(judged.filter(isCase).map(({ result }) => result.subject));
  const reader = readerOf(options, cases.length > 1);
  const { report, allDetails: all } = published(whole, judged, reader);
  // The latest edition says all that an earlier one does, unless the report is on that one.
  const ids = new Set<string | undefined>(all.map(({ result }) => result.id));
  const earlier = new Set(all.flatMap(({ result }) => (ids.has(result.later_edition) ? result.id : [])));
  const allDetails = all.filter(({ result }) => !earlier.has(result.parent ?? result.id));
  const main = allDetails.filter(({ result }) => !result.advisory || result.later_edition);
  const simulated = allDetails.some(({ result }) => result.simulation);
  // Across a queue, only the audits that observed something are worth their pages.
  const annexed = allDetails.filter(
    ({ result }) => main.length <= 1 || !result.advisory || hasFailed(result),
  );
  const privacyOfCase = new Map(main.map(({ result, privacy }) => [result.id, privacy]));
  const annexOf = (details: Judged): Markup => {
    const section = annexSection(withFreshViews(details), options);
    // The audit of a case draws on its exchanges, and knows nothing of what is private in them.
    const mask = privacyOfCase.get(details.result.parent ?? "")?.mask;
    const text =
      mask &&
      textIn(section)
        .replaceAll(details.result.subject, "")
        .replace(/[0-9a-f]{64}/g, "");
    return text && mask(text) !== text
      ? html`<p>${details.words.subject} ${details.result.subject} is left out, because it repeats a value that a rulebook marks private.</p>`
      : section;
  };
  const sectionOf = (details: Judged): Markup => {
    const other = comparisons.get(details.result.id);
    const compared = other && withFreshViews(publishedOne(other, reader));
    return resultSection(withFreshViews(details), options, compared);
  };
  function* body(): Generator<Content> {
    yield main.length > 1 && queueSection(report, allDetails, reviewer);
    for (const details of main) yield sectionOf(details);
    yield [stampsSection(report), problemsSection(report), limitsSection(report, allDetails, options)];
    yield !simulated && signingSection(reviewer, report);
    if (!annex) return;
    yield html`<section class="annex"><h1>Annex: hashes, checks and audit</h1>`;
    for (const details of annexed) yield annexOf(details);
    yield html`${notesSection(report)}</section>`;
  }
  return documentParts(
    simulated ? "SIMULATION: not an evidence report" : "Evidence report",
    body(),
    main.length === 1 ? `${simulated ? "SIMULATION " : ""}${main[0]?.result.subject}` : undefined,
  );
}

function stampsSection({ time_stamps: stamps = [] }: Report): Content {
  if (stamps.length === 0) return undefined;
  const rows = stamps.map((stamp) => [stamp.file, `${capitalize(describeStamp(stamp))}.`]);
  return html`<section class="whole"><h3>Time-stamps</h3>${firstRows(["File", "Outcome"], rows, NOTES_LISTED, "time-stamp")}</section>`;
}

function limitsSection(report: Report, allDetails: readonly Judged[], options: ReportOptions): Markup {
  const { annex = true } = options;
  const faulty = allDetails.filter(({ result }) => result.advisory && hasFailed(result));
  const limits = [
    "A decision is about the preserved evidence, and is only as good as the source of the trust that it was checked with.",
    allDetails.some(({ result }) => result.kind === "case") &&
      "Values were compared only by the rules of the rulebooks named. Documents were compared by their digests, and not read. Nobody has compared the evidence with any other invoice or claim form, unless the reviewer says so.",
    allDetails.some(({ result }) =>
      result.custody?.parties.some(({ standing }) => standing !== "sealers-word"),
    ) &&
      "A party that was left out of a case altogether is noticed only if another's records hold its call, its key is marked for every case, or it answers directly.",
    Boolean(report.time_stamps?.length) && NO_REVOCATION,
    faulty.length > 0 &&
      `Advisory checks, which have no bearing on a decision, observed faults in: ${listOf(faulty.map(({ words, result }) => `${words.subject} ${result.subject}`))}. The annex has them.`,
    `${valuesSentence(options)} Credentials are masked.`,
    `This document is not signed by the tool. ${
      annex
        ? "To check it, verify again the files whose SHA-256 digests are in the annex."
        : "Its annex, with the digests of the files, every check and the protocol audit, was left out."
    }`,
  ];
  return html`<section class="limits whole"><h3>Limits of this report</h3><ul>${limits.map(
    (limit) => limit && html`<li>${limit}</li>`,
  )}</ul></section>`;
}

function valuesSentence({ withPayloads, show = [] }: ValueChoice): string {
  if (withPayloads)
    return "This report includes payload values, private ones too, which may be personal data.";
  return `Payload values may be personal data. They are left out, but for ${show.length > 0 ? "those that the reviewer chose and " : ""}those that a rulebook reads and does not mark private.`;
}

function notesSection({ notes }: Report): Content {
  if (notes.length === 0) return undefined;
  const rows = notes.map(({ input, kind, message }) => [
    input,
    html`<span class="word">${kind}</span>`,
    message,
  ]);
  return html`<h2>${count(notes.length, "note")} on the files</h2>${firstRows(["File", "What happened", "Detail"], rows, NOTES_LISTED, "note")}`;
}
