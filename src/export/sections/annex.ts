// One result's part of the annex: its hashes, its documents, and every check with its findings.
import { groupBy } from "../../base/collections.ts";
import { capitalize, formatNumber, truncate } from "../../base/text.ts";
import { isTraffic } from "../../evidence/traffic/index.ts";
import { failuresFirst } from "../../report/check.ts";
import { STATUS_WORDS } from "../../report/outcome.ts";
import type { Finding } from "../../report/report.ts";
import type { Judged } from "../../views/basis.ts";
import { type CheckOverview, type CodeGroup, overviewOf } from "../../views/overview.ts";
import { secondValueName } from "../../views/second-value.ts";
import { documentsSection, filesShown } from "../documents.ts";
import { type Content, checkBadge, code, html, lines, type Markup, table } from "../html.ts";
import { identitySection } from "../identity-section.ts";
import type { ValueChoice } from "../values/choice.ts";
import { auditSection } from "./audit.ts";
import { detailSections } from "./detail-views.ts";
import { pictureSection, printedGraph } from "./picture.ts";

/** Further findings of one code are only counted. */
const FINDINGS_PER_CODE = 50;

export function annexSection(details: Judged, choice: ValueChoice): Markup {
  const overview = overviewOf(details, FINDINGS_PER_CODE);
  const { result, checks } = overview;
  // An advisory result gets no banner, which a reader could take for a second decision.
  const advice = result.advisory && [
    html`<p>Advisory: this has no bearing on the decision. ${result.summary}</p><p class="muted">${overview.limits}</p>`,
    isTraffic(details)
      ? auditSection(details, checks, choice.withPayloads ?? false)
      : [pictureSection(details, printedGraph(details)), detailSections(details)],
  ];
  return html`<section><h2>${details.words.subject} ${result.subject}</h2>${[
    advice,
    identitySection(overview, { ...details.basis, files: filesShown(details) }),
    documentsSection(details),
    isTraffic(details)
      ? checks.some(({ groups }) => groups.length > 0) && html`<h3>Findings</h3>${findingsOf(checks)}`
      : [...groupBy(checks, ({ layer }) => layer)].map(([layer, ofLayer]) => layerSection(layer, ofLayer)),
  ]}</section>`;
}

function layerSection(layer: string, checks: readonly CheckOverview[]): Markup {
  const rows = checks.map(({ title, status, summary, groups }) => [
    layer === "consistency" ? title : html`<span class="word">${title}</span>`,
    checkBadge(status, STATUS_WORDS[status]),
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
