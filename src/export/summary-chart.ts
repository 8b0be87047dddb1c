// A bar chart that is also a table: how many entries of the queue each group has, and their sums.
import { groupBy } from "../base/collections.ts";
import { compareCodePoints, count, formatNumber, truncate } from "../base/text.ts";
import type { Tone } from "../report/outcome.ts";
import { amountText } from "../review/queue/amounts.ts";
import type { QueueEntry } from "../review/queue/queue.ts";
import type { MoneyColumn, Sums } from "../review/queue/sums.ts";
import { type Content, html, lines, type Markup } from "./html.ts";

/** So that four charts fit one page. */
const MOST_BARS = 8;
const MOST_SUM_COLUMNS = 3;
const LONGEST_LABEL = 110;

export interface Bar {
  label: string;
  entries: QueueEntry[];
  tone?: Tone;
  isAlwaysShown?: boolean;
}

/** The largest group first. */
export function barsBy(entries: readonly QueueEntry[], labelOf: (entry: QueueEntry) => string): Bar[] {
  return [...groupBy(entries, labelOf)]
    .map(([label, members]) => ({ label, entries: members }))
    .sort((a, b) => b.entries.length - a.entries.length || compareCodePoints(a.label, b.label));
}

/** The bars that matter least, by their share of the cases and of each sum, become one. */
export function fewBars(all: readonly Bar[], money: MoneyColumn | undefined): Bar[] {
  if (all.length <= MOST_BARS) return [...all];
  const entries = all.flatMap((bar) => bar.entries);
  const totals = money?.sumsOf(entries).byCurrency;
  const weightOf = (bar: Bar): number =>
    Math.max(
      bar.isAlwaysShown ? Infinity : bar.entries.length / entries.length,
      ...[...(money?.sumsOf(bar.entries).byCurrency ?? [])].map(([currency, sum]) =>
        Math.abs(sum.toNumber() / (totals?.get(currency)?.toNumber() || 1)),
      ),
    );
  const weights = new Map(all.map((bar) => [bar, weightOf(bar)]));
  const rest = all.toSorted((a, b) => Number(weights.get(b)) - Number(weights.get(a))).slice(MOST_BARS - 1);
  const folded = new Set(rest);
  return [
    ...all.filter((bar) => !folded.has(bar)),
    { label: count(rest.length, "other"), entries: rest.flatMap((bar) => bar.entries) },
  ];
}

export function chart(title: string, bars: readonly Bar[], money: MoneyColumn | undefined): Content {
  if (bars.length === 0) return undefined;
  const longest = Math.max(...bars.map(({ entries }) => entries.length));
  const columns = sumColumns(money);
  const hasRoom = columns.length <= 1 && bars.every(({ label }) => label.length <= 36);
  const rows = bars.map(({ label, entries, tone = "plain" }) => {
    const sums = money?.sumsOf(entries);
    const width = Math.max(1, (100 * entries.length) / longest).toFixed(1);
    return html`<tr><th scope="row">${truncate(label, LONGEST_LABEL)}${sums && sums.leftOut > 0 && " *"}</th><td class="bar ${tone}"><svg aria-hidden="true"><rect width="${width}%" height="100%"/></svg></td><td class="count">${formatNumber(entries.length)}</td>${
      sums && columns.map((currencies) => html`<td class="sum">${sumCell(sums, currencies)}</td>`)
    }</tr>`;
  });
  return html`<table class="chart ${hasRoom && "roomy"}"><thead><tr><th scope="col"><h2>${title}</h2></th><td class="bar"></td><th scope="col" class="count">Cases</th>${columns.map(
    ([only, another]) =>
      html`<th scope="col" class="sum">${(another === undefined && only) || money?.label}</th>`,
  )}</tr></thead><tbody>${rows}</tbody></table>`;
}

/** A column for each currency while there is room, and otherwise one for all. */
function sumColumns(money: MoneyColumn | undefined): string[][] {
  const currencies = money?.currencies ?? [];
  return currencies.length > MOST_SUM_COLUMNS ? [currencies] : currencies.map((currency) => [currency]);
}

function sumCell({ byCurrency }: Sums, currencies: readonly string[]): Markup {
  const present = currencies.flatMap((currency) => {
    const sum = byCurrency.get(currency);
    return sum ? `${amountText(sum)}${currencies.length > 1 ? ` ${currency}` : ""}` : [];
  });
  return lines(present.length > 0 ? present : ["–"]);
}
