// One result in the HTML report.

import { groupBy } from "../base/collections.ts";
import { capitalize, formatNumber, truncate } from "../base/text.ts";
import { isCase } from "../evidence/case/details.ts";
import { STORY_CAUTION, storyOf } from "../evidence/case/views/story.ts";
import { isTraffic } from "../evidence/traffic/details.ts";
import { fold } from "../graph/fold.ts";
import type { ReviewerPart } from "../intake/saved-review.ts";
import { failuresFirst } from "../report/check.ts";
import {
  outcomeOf,
  STATUS_MARKS,
  STATUS_TONES,
  STATUS_WORDS,
  TONE_MARKS,
  toneOf,
} from "../report/outcome.ts";
import { withPrivateValues } from "../report/private.ts";
import type { Finding } from "../report/report.ts";
import { bylineText, entryHeading, NAMES_ARE_STATED, standingText } from "../review/reviewer.ts";
import { claimReferenceOf, currentIn, historyOf, standingOf } from "../review/standing.ts";
import type { Judged } from "../views/basis.ts";
import type { ResultDetails } from "../views/details.ts";
import { COVERAGE_WORDS } from "../views/inspection.ts";
import { type CheckOverview, type CodeGroup, type Overview, overviewOf } from "../views/overview.ts";
import { secondValueName } from "../views/second-value.ts";
import { auditSection } from "./audit-section.ts";
import { detailSection } from "./detail-section.ts";
import { documentsSection } from "./documents.ts";
import { graphSvg } from "./graph-svg.ts";
import { type Content, code, facts, html, lines, type Markup, paragraphs, table } from "./html.ts";
import { identitySection } from "./identity-section.ts";

/** Further findings of one code are only counted. */
const FINDINGS_PER_CODE = 50;
/** More than this would be too small to read across a sheet of A4. */
const MOST_BOXES = 30;

export interface ReportOptions {
  reviewer: ReviewerPart;
  /** Payloads hold personal data, so their values stay out unless they are chosen. */
  withPayloads: boolean;
}

export function resultSection(details: Judged, { reviewer, withPayloads }: ReportOptions): Markup {
  const overview = overviewOf(withPayloads ? withPrivateFindings(details) : details, FINDINGS_PER_CODE);
  const { result } = overview;
  return html`<article><h2>${details.words.subject} ${result.subject}</h2>${[
    result.simulation &&
      html`<div class="simulation"><b>SIMULATION.</b> This is a what-if copy, and not the evidence that was submitted. Changes made:<ol>${result.simulation.map((change) => html`<li>${change}</li>`)}</ol></div>`,
    decisionBox(overview),
    identitySection(overview, details.basis),
    picture(details),
    !isTraffic(details) && causesSection(overview),
    documentsSection(details, withPayloads),
    withPayloads && payloadSection(details),
    // A view that has a layer's name as its id would repeat that layer's checks, which are printed below.
    details
      .detailViews?.()
      .filter(({ id }) => !overview.checks.some(({ layer }) => layer === id))
      .map(detailSection),
    isTraffic(details)
      ? [
          auditSection(details, overview.checks, withPayloads),
          html`<h3>Findings</h3>`,
          findingsOf(overview.checks),
        ]
      : [...groupBy(overview.checks, ({ layer }) => layer)].map(([layer, checks]) =>
          layerSection(layer, checks),
        ),
    !result.simulation && !result.advisory && reviewerSection(reviewer, result.id, outcomeOf(result)),
  ]}</article>`;
}

function withPrivateFindings(details: ResultDetails): ResultDetails {
  const findings = new Map([...details.findings].map(([id, all]) => [id, all.map(withPrivateValues)]));
  return { ...details, findings };
}

function decisionBox({ result, qualifiers, limits }: Overview): Markup {
  const tone = toneOf(result);
  return html`<div class="decision ${tone}"><strong>${TONE_MARKS[tone]} ${outcomeOf(result)}${result.simulation && " (simulated)"}</strong><p class="sentence">${result.summary}</p>${qualifiers.map(
    (group) => html`<p>${code(group.code)} ${group.meaning}</p>`,
  )}<p class="muted">${limits}</p></div>`;
}

function picture(details: ResultDetails): Content {
  const graph = fold(details.graph(), { mostBoxes: MOST_BOXES });
  if (graph.nodes.length === 0) return undefined;
  return html`<h3>${isTraffic(details) ? "Delegation" : "Graph"}</h3><figure>${graphSvg(graph, "The evidence as a graph. The checks below say the same in words.")}<figcaption class="muted">✕ marks a failure, and dashes mark what is ${isTraffic(details) ? "guessed from timing" : "no recorded link"}. ${graph.note}. ${graph.laneNote}</figcaption></figure>`;
}

function causesSection({ causes }: Overview): Content {
  const codes = (groups: readonly CodeGroup[]): Content => groups.map((group) => html` ${code(group.code)}`);
  return (
    causes.length > 0 &&
    html`<h3>Likely causes, and what to ask for</h3>${causes.map(
      ({ sentence, ask, direct, knockOn }) =>
        html`<div class="finding bad"><b>${sentence}</b> ${ask}<div class="muted">Shown by${codes(direct)}${knockOn.length > 0 && html`; it also explains${codes(knockOn)}`}</div></div>`,
    )}`
  );
}

function payloadSection(details: ResultDetails): Content {
  if (!isCase(details)) return undefined;
  return html`<h3>What the evidence says</h3><p class="muted">${STORY_CAUTION}</p>${storyOf(
    details.verified,
  ).steps.map(
    ({ title, sentence, contents }) =>
      html`<div class="finding"><b>${title}.</b> ${sentence}${contents.map(
        ({ source, coverage, values, more }) =>
          html`<div class="muted">From ${source}, ${COVERAGE_WORDS[coverage]}${more && ", shortened"}:</div>${facts(values.map(({ name, value }) => [name, value]))}`,
      )}</div>`,
  )}`;
}

function layerSection(layer: string, checks: readonly CheckOverview[]): Markup {
  const rows = checks.map(({ title, status, summary, groups }) => [
    layer === "consistency" ? title : html`<span class="word">${title}</span>`,
    html`<span class="status ${STATUS_TONES[status]}">${STATUS_MARKS[status]} ${STATUS_WORDS[status]}</span>`,
    lines([summary, ...groups.map((group) => code(group.code))]),
  ]);
  return html`<h3>${capitalize(layer)} checks</h3>${table(["Check", "Status", "Examined"], rows)}${findingsOf(checks)}`;
}

function findingsOf(checks: readonly CheckOverview[]): Content {
  return failuresFirst(checks.flatMap(({ groups }) => groups)).map(groupSection);
}

function groupSection({ code: name, severity, meaning, total, findings }: CodeGroup): Markup {
  const tone = severity === "failure" ? "bad" : "";
  return html`<p style="break-after: avoid"><b>${code(name)}</b> (${severity}) ${meaning}</p>${findings.map((finding) => html`<div class="finding ${tone}">${findingLines(finding)}</div>`)}${
    total > findings.length &&
    html`<p class="muted">And ${formatNumber(total - findings.length)} more like these, ${formatNumber(total)} in all.</p>`
  }`;
}

function findingLines(finding: Finding): Markup {
  const { message, owner, entries, input, path, recorded, recomputed, accident, values = [] } = finding;
  const details = Object.entries({
    "record of": owner,
    entries: entries?.join(", "),
    in: input?.slice(input.lastIndexOf("/") + 1),
    at: path,
    recorded,
    [secondValueName(recomputed)]: recomputed,
  }).filter(([, value]) => value);
  const compared = values.map(({ record, label, value }) => [record, label, value]);
  return html`${message} ${accident}${compared.length > 0 && table(["Record", "Field", "Value"], compared)}<div class="muted">${details.map(([label, value = ""], index) => html`${index > 0 && value.length > 40 && html`<br>`}${label} ${code(truncate(value, 400))} `)}</div>`;
}

function reviewerSection(reviewer: ReviewerPart, resultId: string, outcome: string): Markup {
  const history = historyOf(reviewer, resultId);
  const current = new Set(currentIn(history));
  return html`<section class="reviewer"><h3>The reviewer's own part</h3><p class="muted">Written by the reviewer. The tool has not checked it. ${NAMES_ARE_STATED}</p>${facts(
    [
      ["Claim reference", claimReferenceOf(reviewer, resultId)],
      ["Disposition", standingText(standingOf(reviewer, resultId), outcome)],
      ...history.map((entry): [string, Content] => [
        bylineText(entry),
        lines([
          entryHeading(entry) + (current.has(entry) ? "" : " (no longer stands)"),
          entry.kind === "note" && current.has(entry) && paragraphs(entry.text),
        ]),
      ]),
    ],
  )}</section>`;
}
