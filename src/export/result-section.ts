// One result in the HTML report.

import { addTo, groupBy, memoize, unique } from "../base/collections.ts";
import { capitalize, count, formatNumber, truncate } from "../base/text.ts";
import { isCase } from "../evidence/case/dossier.ts";
import { STORY_CAUTION, storyOf } from "../evidence/case/views/story.ts";
import { isTraffic } from "../evidence/traffic/dossier.ts";
import { fold } from "../graph/fold.ts";
import { layOut } from "../graph/layout.ts";
import type { CaseNotes } from "../intake/saved-review.ts";
import { failuresFirst } from "../result/check.ts";
import type { Dossier } from "../result/dossier.ts";
import { COVERAGE_WORDS } from "../result/inspection.ts";
import {
  outcomeOf,
  STATUS_MARKS,
  STATUS_TONES,
  STATUS_WORDS,
  SUBJECT_WORDS,
  TONE_MARKS,
  toneOf,
} from "../result/outcome.ts";
import { type CheckOverview, type CodeGroup, type Overview, overviewOf } from "../result/overview.ts";
import type { Finding, InputRecord, Report } from "../result/report.ts";
import { ORIGIN_WORDS } from "../trust/root.ts";
import { auditSection } from "./audit-section.ts";
import { exhibitSection } from "./exhibit-section.ts";
import { graphSvg } from "./graph-svg.ts";
import { type Content, code, facts, html, lines, type Markup, paragraphs, table } from "./html.ts";
import type { ReportOptions } from "./html-report.ts";
import { dispositionText, notesOn } from "./reviewer.ts";

/** Past this, like findings are summed up in a count. */
const FINDINGS_PER_CODE = 50;
const INPUTS_LISTED = 40;
/** More than this would be too small to read across a sheet of A4. */
const GRAPH_ELEMENTS = 24;

export function resultSection(
  dossier: Dossier,
  report: Report,
  { reviewer, withPayloads }: ReportOptions,
): Markup {
  const overview = overviewOf(dossier, FINDINGS_PER_CODE);
  const { result } = overview;
  return html`<article><h2>${isTraffic(dossier) && result.advisory ? "Protocol audit of" : SUBJECT_WORDS[result.kind]} ${result.subject}</h2>${[
    result.simulation &&
      html`<div class="simulation"><b>SIMULATION.</b> This is a what-if copy, and not the evidence that was submitted. Changes made:<ol>${result.simulation.map((change) => html`<li>${change}</li>`)}</ol></div>`,
    decisionBox(overview),
    identity(overview, report),
    picture(dossier),
    !isTraffic(dossier) && causesSection(overview),
    withPayloads && payloadSection(dossier),
    dossier.exhibits?.().map(exhibitSection),
    isTraffic(dossier)
      ? [
          auditSection(dossier, overview.checks, withPayloads),
          html`<h3>Findings</h3>`,
          findingsOf(overview.checks),
        ]
      : [...groupBy(overview.checks, ({ layer }) => layer)].map(([layer, checks]) =>
          layerSection(layer, checks),
        ),
    !result.simulation &&
      !result.advisory &&
      reviewerSection(notesOn(reviewer, result.id), outcomeOf(result)),
  ]}</article>`;
}

function decisionBox({ result, qualifiers, limits }: Overview): Markup {
  const tone = toneOf(result);
  return html`<div class="decision ${tone}"><strong>${TONE_MARKS[tone]} ${outcomeOf(result)}${result.simulation && " (simulated)"}</strong><p class="sentence">${result.summary}</p>${qualifiers.map(
    (group) => html`<p>${code(group.code)} ${group.meaning}</p>`,
  )}<p class="muted">${limits}</p></div>`;
}

function identity({ result }: Overview, report: Report): Markup {
  const { given_root: given, profile, computed_root: rebuilt } = result;
  const files = filesBehind(result, report);
  const listed = files
    .slice(0, INPUTS_LISTED)
    .map(
      ({ name, bytes, sha256 }) =>
        html`${name} <span class="muted">(${count(bytes, "byte")})</span><br>${code(`SHA-256 ${sha256}`)}`,
    );
  return facts([
    [
      result.simulation ? "Copied from" : "Input",
      !result.advisory &&
        lines([
          ...listed,
          files.length > INPUTS_LISTED && `and ${count(files.length - INPUTS_LISTED, "more file")}`,
        ]),
    ],
    ["Rebuilt root", rebuilt && code(rebuilt)],
    [
      given && !result.anchored ? "Root given" : "Trusted root",
      given
        ? lines([
            code(given.value),
            `From ${ORIGIN_WORDS[given.origin]}: ${given.source}`,
            !result.anchored && "It anchors nothing.",
          ])
        : rebuilt && "None was given.",
    ],
    [
      "Trust used",
      rebuilt === undefined && !(result.advisory && result.kind === "traffic") && trustLines(report),
    ],
    [
      "Profile",
      profile &&
        lines([
          `${profile.title} (${profile.id}, version ${profile.version}): ${profile.source}`,
          code(profile.sha256),
        ]),
    ],
  ]);
}

/** Each input by its own name and by those of the folders that hold it, so that a long queue is not searched anew for each result. */
const inputsByName: (report: Report) => ReadonlyMap<string, InputRecord[]> = memoize(({ inputs }) => {
  const byName = new Map<string, InputRecord[]>();
  for (const record of inputs)
    for (const name of [record.name, ...holdersOf(record.name)]) addTo(byName, name, record);
  return byName;
});

function holdersOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** A result's files or folder, after any archives that they came in. */
function filesBehind({ inputs }: Overview["result"], report: Report): InputRecord[] {
  const byName = inputsByName(report);
  const archives = inputs.flatMap(holdersOf).flatMap((holder) => {
    const first = byName.get(holder)?.[0];
    return first?.name === holder ? first : [];
  });
  return unique([...archives, ...inputs.flatMap((input) => byName.get(input) ?? [])]);
}

/** For evidence that keys anchor, and not a root. */
function trustLines({ trust }: Report): Content {
  const used = trust.filter(({ kind }) => !["root", "file", "profile", "chosen-profile"].includes(kind));
  if (used.length === 0) return "None was given.";
  return lines(
    used
      .slice(0, INPUTS_LISTED)
      .map(
        ({ kind, value, source }) => html`${kind} ${code(value)} <span class="muted">from ${source}</span>`,
      ),
  );
}

function picture(dossier: Dossier): Content {
  const drawing = layOut(fold(dossier.graph(), [], GRAPH_ELEMENTS));
  if (drawing.nodes.length === 0) return undefined;
  return html`<h3>${isTraffic(dossier) ? "Delegation" : "Graph"}</h3><figure>${graphSvg(drawing, "The evidence as a graph. The checks below say the same in words.").svg}<figcaption class="muted">✕ marks a failure, and dashes mark what is ${isTraffic(dossier) ? "guessed from timing" : "missing"}. ${drawing.note}</figcaption></figure>`;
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

function payloadSection(dossier: Dossier): Content {
  if (!isCase(dossier)) return undefined;
  return html`<h3>What the evidence says</h3><p class="muted">${STORY_CAUTION}</p>${storyOf(
    dossier.verified,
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
    html`<span class="word">${title}</span>`,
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

function findingLines({
  message,
  owner,
  entries,
  input,
  path,
  recorded,
  recomputed,
  accident,
}: Finding): Markup {
  const details = Object.entries({
    "record of": owner,
    entries: entries?.join(", "),
    in: input?.slice(input.lastIndexOf("/") + 1),
    at: path,
    recorded,
    recomputed,
  }).filter(([, value]) => value);
  return html`${message} ${accident}<div class="muted">${details.map(([label, value = ""], index) => html`${index > 0 && value.length > 40 && html`<br>`}${label} ${code(truncate(value, 400))} `)}</div>`;
}

function reviewerSection(part: CaseNotes, outcome: string): Markup {
  const { claim_reference, notes, finding_notes } = part;
  return html`<section class="reviewer"><h3>The reviewer's own part</h3><p class="muted">Written by the reviewer. The tool has not checked it.</p>${facts(
    [
      ["Claim reference", claim_reference],
      ["Disposition", dispositionText(part, outcome)],
      ["Notes", paragraphs(notes)],
      ...finding_notes.map(({ code: name, message, note }): [string, Content] => [
        "Note on a finding",
        lines([html`<span class="muted">${code(name)} ${message}</span>`, paragraphs(note)]),
      ]),
    ],
  )}</section>`;
}
