// The decision, and its reasons in plain words with the values in dispute.

import { numberText } from "../../base/amounts.ts";
import { groupBy } from "../../base/collections.ts";
import { capitalize, formatNumber, listOf } from "../../base/text.ts";
import { eventAt, isCase } from "../../evidence/case/index.ts";
import { editionSentence } from "../../report/editions.ts";
import { outcomeOf, STATUS_WORDS, TONE_MARKS, tallyOf, toneOf } from "../../report/outcome.ts";
import type { ComparedValue, Finding } from "../../report/report.ts";
import type { ResultDetails } from "../../views/details.ts";
import type { CauseOverview, CheckOverview, CodeGroup, Overview } from "../../views/overview.ts";
import { type Content, code, facts, html, type Markup, muted, table } from "../html.ts";
import { reliableParty } from "../parties.ts";
import { basisSentence } from "./about.ts";

/** About this many lines of reasons leave room for the reviewer's conclusion on the first page. */
const FIRST_PAGE_LINES = 22;
export const FINDINGS_PER_REASON = 5;
const FINDINGS_PER_QUESTION = 2;
const CHECKS_NAMED = 12;

const CASE_QUESTIONS: Partial<Record<string, string>> = {
  protection: "Is it unchanged?",
  reconstruction: "Are the required steps there, in order?",
  consistency: "Do its values agree?",
  custody: "Do others than the sealer bear it out?",
};

export function decisionSection({ result, qualifiers, limits }: Overview): Markup {
  const tone = toneOf(result);
  return html`<div class="decision ${tone}"><strong>${TONE_MARKS[tone]} ${outcomeOf(result)}${result.simulation && " (simulated)"}</strong><p class="sentence">${result.summary}</p>${result.editions && html`<p class="custody"><b>${editionSentence(result)}</b></p>`}${result.custody && html`<p class="custody"><b>Custody.</b> ${result.custody.summary}</p>`}${qualifiers.map(
    qualifierOf,
  )}<p class="muted">${limits} ${basisSentence(result)}</p></div>`;
}

function qualifierOf({ code: name, meaning, total, findings: [first] }: CodeGroup): Markup {
  const isSpecific = first && (total === 1 || first.other_cases);
  return html`<p><b>Note:</b> ${isSpecific ? first.message : meaning} ${isSpecific && moreLikeThis(total - 1)}${code(name)}</p>`;
}

function moreLikeThis(more: number): Content {
  return more > 0 && `And ${formatNumber(more)} more like this. `;
}

/** The reasons that fit the first page, and the others, which follow the reviewer's conclusion. */
export function reasonSections(
  details: ResultDetails,
  { causes }: Overview,
): { first: Content; further: Content } {
  if (causes.length === 0) return { first: undefined, further: undefined };
  const reasons = causes.map((cause) => {
    const all = cause.direct.flatMap(({ findings }) => findings).slice(0, FINDINGS_PER_REASON);
    const findings = fitting(all, linesOf);
    return { cause, findings, lines: findings.reduce((sum, finding) => sum + linesOf(finding), 2) };
  });
  const onFirstPage = fitting(reasons, ({ lines }) => lines).length;
  const all = reasons.map(({ cause, findings }, index) =>
    reasonOf(cause, causes.length > 1 && `${index + 1}. `, findings, details),
  );
  const further = all.slice(onFirstPage);
  return {
    first: html`<h3>${causes.length > 1 ? "The reasons" : "The reason"}</h3>${all.slice(0, onFirstPage)}${
      further.length > 0 &&
      html`<p class="muted">See “Further reasons” for ${formatNumber(further.length)} more.</p>`
    }`,
    further: further.length > 0 && html`<h3>Further reasons</h3>${further}`,
  };
}

export function questionSection({ questions }: Overview): Content {
  const all = questions.map(({ code: name, question, ask, total, findings }) => {
    const listed = findings.slice(0, FINDINGS_PER_QUESTION);
    const messages = listed.map(({ message }) => html`<p>${message}</p>`);
    return html`<div class="finding reason open"><p><b>${question}</b></p>${messages}<p class="muted">${moreLikeThis(total - listed.length)}Next: ${ask} ${code(name)}</p></div>`;
  });
  return all.length > 0 && html`<h3>${all.length > 1 ? "Open questions" : "The open question"}</h3>${all}`;
}

/** As many from the start as the first page has room for, and at least one. */
function fitting<T>(items: readonly T[], lines: (item: T) => number): T[] {
  let used = 0;
  return items.filter((item, index) => {
    used += lines(item);
    return index === 0 || used <= FIRST_PAGE_LINES;
  });
}

function linesOf({ values }: Finding): number {
  return values && values.length > 1 ? 3 + byRecord(values).length : 2;
}

export function byRecord(values: readonly ComparedValue[]): [ComparedValue, ...ComparedValue[]][] {
  return [...groupBy(values, ({ node, record }) => JSON.stringify([node, record])).values()];
}

export function valueText(one: ComparedValue, beside: readonly ComparedValue[] = []): string {
  return one.type === "number" ? numberText(one, beside) : one.value;
}

function reasonOf(
  { sentence, ask, direct, knockOn }: CauseOverview,
  number: Content,
  findings: readonly Finding[],
  details: ResultDetails,
): Markup {
  const more = direct.reduce((sum, { total }) => sum + total, 0) - findings.length;
  const codes = (groups: readonly CodeGroup[]): Content => groups.map((group) => html` ${code(group.code)}`);
  return html`<div class="finding reason bad"><p><b>${number}${sentence}</b></p>${findings.map(
    (finding) => html`<p>${finding.message} ${finding.accident}</p>${valueTable(details, finding)}`,
  )}<p class="muted">${moreLikeThis(more)}Next: ${ask}${codes(direct)}${
    knockOn.length > 0 && html`; it also explains${codes(knockOn)}`
  }</p></div>`;
}

function valueTable(details: ResultDetails, { values = [] }: Finding): Content {
  // A lone value is already in the finding's sentence.
  if (values.length < 2 || !isCase(details)) return undefined;
  const { verified } = details;
  const rows = byRecord(values).map((ofRecord) => {
    const [{ record, node, row }] = ofRecord;
    const event = eventAt(verified.context.model, node);
    return [
      html`${record} ${event && muted(`(${event.id})`)}`,
      row === undefined ? (reliableParty(verified, event) ?? "not established") : "our own table",
      ofRecord.map((one) => html`<span class="pair">${one.label} <b>${valueText(one, values)}</b></span> `),
    ];
  });
  return html`<div class="disputed">${table(["Record", "From", "States"], rows)}</div>`;
}

/** What passed is counted, but for the rules, which are named. What could not be checked is never left to the annex. */
export function checkedSection({ checks, result }: Overview): Content {
  const rows = [...groupBy(checks, ({ layer }) => layer)].map(([layer, ofLayer]): [string, Content] => [
    (result.kind === "case" && CASE_QUESTIONS[layer]) || capitalize(layer),
    outcomesOf(ofLayer, result.kind === "case" && layer === "consistency"),
  ]);
  return rows.length > 0 && html`<section class="whole"><h3>What was checked</h3>${facts(rows)}</section>`;
}

function outcomesOf(checks: readonly CheckOverview[], areRules: boolean): Content {
  const byStatus = groupBy(checks, ({ status }) => status);
  const titles = (some: readonly CheckOverview[]): string =>
    listOf(
      some.map(({ title }) => `“${title}”`),
      CHECKS_NAMED,
    );
  const passed = byStatus.get("PASS") ?? [];
  return [
    `${capitalize(tallyOf(checks).words)}.`,
    [...byStatus]
      .filter(([status]) => status !== "PASS")
      .map(
        ([status, some]) =>
          html` <b>${status === "NOT_PRESENT" ? "Nothing to examine" : capitalize(STATUS_WORDS[status])}:</b> ${titles(some)}.`,
      ),
    areRules && passed.length > 0 && html`<div class="muted">Passed: ${titles(passed)}.</div>`,
  ];
}
