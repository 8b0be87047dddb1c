// The frame of every printable document: self-contained, script-free and laid out for A4.

import { fileNamePart } from "../base/file-name.ts";
import { count } from "../base/text.ts";
import { TOOL } from "../base/tool.ts";
import type { Report } from "../report/report.ts";
import { entriesDigest } from "../review/entries-digest.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { type Content, code, facts, html, Markup, table } from "./html.ts";

const PROBLEMS_LISTED = 1000;

const POLICY = html`http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"`;

/** These have the same widths, so the pages break alike on every system. */
const FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif";

const STYLE = new Markup(`
@page { size: A4; margin: 16mm 15mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt system-ui, sans-serif; } }
* { box-sizing: border-box; }
body { max-width: 180mm; margin: 10mm auto; color: #1a2230; background: #fff; font: 9.5pt/1.4 ${FONTS}; overflow-wrap: anywhere; }
@media screen { body { padding: 0 4mm; max-width: 188mm; } .annex, article + article { margin-top: 14mm; } }
@media print { body { max-width: 179mm; margin: 0 auto; } }
header { display: flex; justify-content: space-between; align-items: baseline; border-bottom: 1.5pt solid; }
h1 { font-size: 15pt; margin: 0 0 2mm; }
h2 { font-size: 12.5pt; margin: 6mm 0 2mm; }
h3 { font-size: 10.5pt; margin: 4.5mm 0 1.5mm; }
h1, h2, h3 { break-after: avoid; }
p, ul, ol { margin: 1.5mm 0; }
code { font: 8pt ui-monospace, Consolas, monospace; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 1mm 3mm 1mm 0; border-bottom: 0.5pt solid #d0d5dd; text-align: left; vertical-align: top; }
th { font-weight: 600; overflow-wrap: normal; }
tr, figure, .whole, .record, .decision, .finding, .reviewer, .signing { break-inside: avoid; }
td:not(:last-child) { min-width: 22mm; }
.facts th { width: 36mm; }
.word { white-space: nowrap; }
.muted { color: #4b5567; }
.decision { margin: 3mm 0; padding: 3mm 4mm; border: 1pt solid var(--ink, #667085); border-left-width: 5pt; }
.decision strong { display: block; color: var(--ink); font-size: 14pt; letter-spacing: 0.03em; }
.decision .sentence { font-size: 11pt; }
.good { --ink: #13683b; } .bad { --ink: #b42318; } .open { --ink: #8a5a00; }
.status { color: var(--ink); font-weight: 600; white-space: nowrap; }
.finding { margin: 1.5mm 0; padding-left: 3mm; border-left: 1.5pt solid var(--ink, #d0d5dd); }
.simulation { margin: 3mm 0; padding: 3mm 4mm; border: 2pt dashed #5b3cc4; }
.decision .custody { margin: -0.5mm 0; }
.decision .custody, .decision .muted, .conclusion p, .reason p.muted { font-size: 8.5pt; line-height: 1.3; }
.decision p:last-child { margin-bottom: 0; }
.reason { margin: 2.5mm 0; }
.finding p, .record p { margin: 0.7mm 0; }
.columns { display: grid; grid-template-columns: 5fr 7fr; gap: 6mm; }
.columns h3 { margin-top: 1mm; }
.columns .facts th { width: 26mm; overflow-wrap: anywhere; }
.columns section + section .facts th { width: 34mm; }
.columns th, .columns td, .disputed th, .disputed td, .record th, .record td { padding-block: 0.5mm; }
.disputed table, .timeline table { table-layout: fixed; }
.disputed th, .record th { color: #4b5567; font-size: 8pt; }
.disputed th:first-child { width: 36%; }
.disputed th:nth-child(2) { width: 22%; }
.pair { display: inline-block; margin-right: 3mm; }
.failed { color: #b42318; }
.record { margin: 2mm 0; }
.record table { width: auto; min-width: 50%; }
.timeline td, .timeline th, figcaption, .timeline p, .limits ul { font-size: 8.5pt; line-height: 1.3; }
.timeline td { padding-block: 0.6mm; }
.timeline th { overflow-wrap: anywhere; }
.timeline th:first-child { width: 22mm; }
.conclusion { margin-top: 4mm; padding: 0 4mm 1mm; border: 1pt solid #667085; }
.conclusion h3 { margin-top: 2.5mm; font-size: 11pt; }
.entries th { width: 50mm; font-weight: 400; overflow-wrap: anywhere; }
.entries tr { break-inside: auto; }
.limits ul { padding-left: 5mm; }
.annex { break-before: page; font-size: 8.5pt; }
.annex .finding { margin: 1mm 0; }
.annex > h1 { border-bottom: 1.5pt solid; }
.reviewer { margin-top: 5mm; padding: 0 4mm 3mm; border: 1pt solid #667085; }
.reviewer h2 { margin-top: 3mm; }
.signing { display: flex; gap: 10mm; margin-top: 16mm; }
.signing div { flex: 1; padding-top: 1mm; border-top: 0.75pt solid; }
article + article { break-before: page; }
figure { margin: 2mm 0; text-align: center; }
figcaption { text-align: left; }
svg { max-width: 100%; max-height: 225mm; height: auto; }
`);

export function documentOf(title: string, body: Content): string {
  return [...documentParts(title, [body])].join("");
}

/** Each piece of the body is made only when its turn comes, so that a long document can be written as it goes. */
export function* documentParts(
  title: string,
  body: Iterable<Content>,
  footer: string = title,
): Generator<string> {
  yield html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta ${POLICY}>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}@page { @bottom-left { content: "${fileNamePart(footer)}"; font: 8pt system-ui, sans-serif; } }</style>
</head>
<body>
<header><h1>${title}</h1><span class="muted word">${TOOL.name} ${TOOL.version}, build ${TOOL.build}</span></header>
<main>`.text;
  for (const piece of body) yield html`${piece}`.text;
  yield "</main>\n</body>\n</html>\n";
}

/** The first `most` rows, and where to find the others. `noun` names one row. */
export function firstRows(
  headings: readonly string[],
  rows: readonly (readonly Content[])[],
  most: number,
  noun: string,
): Markup {
  const more =
    rows.length > most && html`<p>The JSON report lists ${count(rows.length - most, `more ${noun}`)}.</p>`;
  return html`${table(headings, rows.slice(0, most))}${more}`;
}

export function problemsSection({ errors }: Report): Content {
  if (errors.length === 0) return undefined;
  const rows = errors.map(({ input, message }) => [input, message]);
  return html`<h2>Input problems</h2><p>These are about the files given, and are no verdict on any evidence.</p>${firstRows(["Input", "Problem"], rows, PROBLEMS_LISTED, "problem")}`;
}

export function signingSection(reviewer: ReviewerPart, { results }: Report): Markup {
  const { name, date } = reviewer;
  const digest = entriesDigest(reviewer, results);
  return html`<section class="reviewer"><h2>Reviewed by</h2>${facts([
    ["Name", name],
    ["Date", date],
    [
      "Digest of the entries",
      digest &&
        html`${code(digest)} <span class="muted">Opening the saved review shows the same digest, unless an entry was changed.</span>`,
    ],
  ])}<div class="signing"><div>Signature</div><div>Place and date</div></div></section>`;
}
