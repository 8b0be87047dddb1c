// The summary for a manager: a page of totals and charts, and then the cases that need attention.

import { groupBy } from "../base/collections.ts";
import { compareCodePoints, count, formatNumber, inSentence, listOf } from "../base/text.ts";
import type { GivenRoot } from "../core/anchors/root.ts";
import { OFFICE } from "../report/audience.ts";
import { URGENCY } from "../report/outcome.ts";
import type { Report } from "../report/report.ts";
import { onSealersWord, totalsOf } from "../report/totals.ts";
import { amountText } from "../review/queue/amounts.ts";
import { type Attention, isUndecided, needingAttention } from "../review/queue/attention.ts";
import type { ValueColumn } from "../review/queue/columns.ts";
import {
  onePerCase,
  type Queue,
  type QueueEntry,
  queueOf,
  uncomparedSentence,
} from "../review/queue/queue.ts";
import { MoneyColumn } from "../review/queue/sums.ts";
import { authorText, NAMES_ARE_STATED, STANDING_WORDS } from "../review/reviewer.ts";
import { authorsIn, type Status, standingOf } from "../review/standing.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import type { Judged } from "../views/basis.ts";
import { published } from "../views/published.ts";
import { documentOf, problemsSection } from "./document.ts";
import { type Content, html, lines, Markup } from "./html.ts";
import { rulebooksSection } from "./identity-section.ts";
import { attentionSection } from "./summary-attention.ts";
import { type Bar, barsBy, chart, fewBars } from "./summary-chart.ts";

/** The keys of columns of the queue. No value of any other column is in the summary. */
export interface SummaryChoice {
  groupBy?: string;
  amount?: string;
  currency?: string;
  /** Those to show beside each case that needs attention. */
  columns?: readonly string[];
}

const ALTERED = "The evidence is not as it was sealed";
const MOST_PERIODS = 13;

const STYLE = new Markup(`
.tiles { display: flex; gap: 3mm; margin: 3mm 0; }
.tiles div { flex: 1 1 auto; padding: 2mm 3mm; border: 0.5pt solid #d0d5dd; }
.tiles dt { color: #4b5567; }
.tiles dd { margin: 0; font-size: 14pt; font-weight: 600; line-height: 1.25; }
.tiles dd:has(div + div) { font-size: 10.5pt; }
.tiles dd div { padding: 0; border: 0; }
.chart { margin-top: 3.5mm; font-size: 9pt; line-height: 1.25; break-inside: avoid; }
.chart h2 { margin: 0; font-size: 10.5pt; }
.chart :is(th, td) { min-width: 0; padding: 0.6mm 0 0.6mm 3mm; vertical-align: middle; }
.chart th:first-child { padding-left: 0; overflow-wrap: anywhere; }
.chart tbody th { font-weight: 400; }
.chart thead :is(th, td) { border-bottom-color: #1a2230; }
.chart .bar { width: 30mm; }
.chart .bar svg { display: block; width: 100%; height: 2.8mm; fill: var(--ink, #667085); }
.chart.roomy .bar { width: 70mm; }
.chart .count { width: 13mm; }
.chart .sum { width: 25mm; }
.count, .sum { text-align: right; font-variant-numeric: tabular-nums; }
td.count, td.sum { white-space: nowrap; }
.small { font-size: 8.5pt; }
.attention { break-before: page; }
.attention table { font-size: 8.5pt; line-height: 1.3; }
.attention code { font-size: 7pt; }
.attention td { min-width: 0; overflow-wrap: break-word; }
.attention td:first-child { min-width: 27mm; overflow-wrap: anywhere; }
.attention tbody th { padding-top: 4mm; border-bottom-color: #1a2230; font-size: 10pt; }
.attention tr:has(th) { break-after: avoid; }
`);

export function queueSummary(
  whole: Report,
  judged: readonly Judged[],
  reviewer: ReviewerPart,
  roots: readonly GivenRoot[] = [],
  choice: SummaryChoice = {},
): string {
  const { report, allDetails } = published(whole, judged, OFFICE);
  const queue = queueOf(report, allDetails, roots);
  const columnWith = (key: string | undefined): ValueColumn | undefined =>
    queue.columns.find((column) => column.key === key);
  const amount = columnWith(choice.amount);
  const money = amount && new MoneyColumn(queue.entries, amount, columnWith(choice.currency));
  const attention = needingAttention(queue, reviewer);
  const shown = queue.columns.filter((column) => column !== amount && choice.columns?.includes(column.key));
  const { tone, sentence } = totalsOf(report);
  const counted = onePerCase(queue.entries);
  const listedAbove = new Set(report.reconciliation.map(({ message }) => message));
  return documentOf("Queue summary", [
    html`<style>${STYLE}</style><div class="decision ${tone}"><p class="sentence"><b>${sentence}</b></p><p class="muted">${uncomparedSentence(queue)} ${onSealersWord(report.results)} Decisions are about the evidence. They do not say whether a claim should be paid.</p></div>`,
    tiles(counted, reviewer, attention, money),
    charts(counted, reviewer, columnWith(choice.groupBy), money),
    footnotes(queue, reviewer, money),
    attentionSection(attention, queue, reviewer, shown, money),
    problemsSection({ ...report, errors: report.errors.filter(({ message }) => !listedAbove.has(message)) }),
    rulebooksSection(report),
  ]);
}

function tiles(
  entries: readonly QueueEntry[],
  reviewer: ReviewerPart,
  attention: readonly Attention[],
  money: MoneyColumn | undefined,
): Markup {
  const results = entries.flatMap(({ id }) => id ?? []);
  const decided = results.filter((id) => !isUndecided(standingOf(reviewer, id).status));
  const tile = (label: string, value: Content): Markup => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  const sums = [...(money?.sumsOf(entries).byCurrency ?? [])].sort(([a], [b]) => compareCodePoints(a, b));
  return html`<dl class="tiles">${[
    tile("In the queue", formatNumber(entries.length)),
    tile("With a disposition", `${formatNumber(decided.length)} of ${formatNumber(results.length)}`),
    tile("Need attention", formatNumber(onePerCase(attention.flatMap((group) => group.entries)).length)),
    money &&
      tile(`Sum of “${money.label}”`, lines(sums.map(([currency, sum]) => `${amountText(sum)} ${currency}`))),
  ]}</dl>`;
}

function charts(
  entries: readonly QueueEntry[],
  reviewer: ReviewerPart,
  column: ValueColumn | undefined,
  money: MoneyColumn | undefined,
): Content {
  const withTone = (bar: Bar): Bar => {
    const [tone] = bar.entries.map((entry) => entry.tone).sort((a, b) => URGENCY[a] - URGENCY[b]);
    // A supported case has a cause only when it shares a value with another, which is no good news.
    return { ...bar, tone: tone === "good" && bar.label !== bar.entries[0]?.outcome ? "open" : tone };
  };
  const byStatus = groupBy(
    entries.filter(({ id }) => id !== undefined),
    ({ id = "" }) => standingOf(reviewer, id).status,
  );
  const dispositions = Object.entries(STANDING_WORDS)
    .map(([status, label]) => ({ label, entries: byStatus.get(status as Status) ?? [] }))
    .filter((bar) => bar.entries.length > 0);
  const faulty = entries.filter(({ causes }) => causes.length > 0);
  const byCause = barsBy(faulty, ({ isAltered, causes: [main = ""] }) => (isAltered ? ALTERED : main)).map(
    (bar) => ({ ...withTone(bar), isAlwaysShown: bar.label === ALTERED }),
  );
  return [
    chart("By decision", barsBy(entries, ({ outcome }) => outcome).map(withTone), money),
    chart("By main cause", fewBars(byCause, money), money),
    chart("By disposition", dispositions, money),
    column && chart(`By ${inSentence(column.label)}`, barsOfColumn(entries, column, money), money),
  ];
}

const PERIODS: readonly ((date: string) => string)[] = [
  (date: string): string => date.slice(0, 7),
  (date: string): string => `${date.slice(0, 4)} Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`,
  (date: string): string => date.slice(0, 4),
];

/** Dates are grouped in order, by the shortest of month, quarter and year that fits the page. */
function barsOfColumn(
  entries: readonly QueueEntry[],
  { key }: ValueColumn,
  money: MoneyColumn | undefined,
): Bar[] {
  const by = (labelOf: (value: string) => string): Bar[] =>
    barsBy(entries, ({ values }) => (values[key] ? labelOf(values[key]) : "No value"));
  const isDates = entries.every(({ values }) => /^(\d{4}-\d\d-\d\d|$)/.test(values[key] ?? ""));
  if (!isDates) return fewBars(by(String), money);
  const grouped = PERIODS.map(by);
  const bars = grouped.find(({ length }) => length <= MOST_PERIODS) ?? (grouped.at(-1) as Bar[]);
  return bars.sort((a, b) => compareCodePoints(a.label, b.label));
}

function footnotes({ entries }: Queue, reviewer: ReviewerPart, money: MoneyColumn | undefined): Markup {
  const leftOut = money?.sumsOf(entries).leftOut ?? 0;
  const authors = authorsIn(reviewer).map(authorText);
  const isRepeated = [...groupBy(entries, ({ subject }) => subject).values()].some((same) => same.length > 1);
  const notes = [
    leftOut > 0 && `* The sums leave out ${count(leftOut, "case")} without one readable amount.`,
    money?.currencies.includes("") &&
      "Amounts that state no currency are added together. Check that they share one.",
    isRepeated && "A case with several submissions is counted once, as the one that is most in doubt.",
    authors.length > 0 && `Reviewed by ${listOf(authors, 8)}. ${NAMES_ARE_STATED}`,
  ];
  return html`<p class="muted small">${notes.filter(Boolean).join(" ")}</p>`;
}
