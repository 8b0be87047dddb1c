// The second part of the manager's summary: the cases that need attention, grouped by the reason.
import { groupBy } from "../base/collections.ts";
import { compareCodePoints, formatNumber } from "../base/text.ts";
import { TONE_MARKS, URGENCY } from "../report/outcome.ts";
import { amountText } from "../review/queue/amounts.ts";
import type { Attention } from "../review/queue/attention.ts";
import type { ValueColumn } from "../review/queue/columns.ts";
import { isPartlyCompared, type Queue, type QueueEntry, remarksOn } from "../review/queue/queue.ts";
import type { MoneyColumn } from "../review/queue/sums.ts";
import { bylineText, standingText } from "../review/reviewer.ts";
import { standingOf } from "../review/standing.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { html, lines, type Markup, muted } from "./html.ts";

const MOST_COLUMNS = 2;

export function attentionSection(
  attention: readonly Attention[],
  queue: Queue,
  reviewer: ReviewerPart,
  chosen: readonly ValueColumn[],
  money: MoneyColumn | undefined,
): Markup {
  if (attention.length === 0) return html`<h2>No case needs attention</h2>`;
  // A4 has room for few columns, so more are written out under the cause.
  const [columns, written] = chosen.length <= MOST_COLUMNS ? [chosen, []] : [[], chosen];
  const bySubject = groupBy(queue.entries, ({ subject }) => subject);
  const marksUncompared = isPartlyCompared(queue);
  const rowOf = (entry: QueueEntry): Markup => {
    const { id = "", subject, outcome, tone, file, causes, codes, values } = entry;
    const standing = standingOf(reviewer, id);
    const amount = money?.amountOf(entry);
    const isAmbiguous = !entry.isCase || bySubject.get(subject)?.length !== 1;
    const why = [
      ...causes.slice(0, 3),
      ...(causes.length > 3 ? [`and ${formatNumber(causes.length - 3)} more`] : []),
      codes.length > 0 && html`<code class="muted">${codes.join(" ")}</code>`,
      ...remarksOn(entry, marksUncompared).map(muted),
      html`${written.map(({ key, label }) => values[key] && html`<span class="pair">${muted(label)} ${values[key]}</span> `)}`,
      standing.status !== "undecided" && html`<b>${standingText(standing, outcome)}</b>`,
      standing.positions.length > 0 && muted(standing.positions.map(bylineText).join("; ")),
    ];
    return html`<tr><td>${lines([subject || "(no case id)", isAmbiguous && muted(file)])}</td><td class="status ${tone}">${TONE_MARKS[tone]} ${outcome}</td><td>${lines(why)}</td>${columns.map(
      ({ key }) => html`<td class="${(values[key]?.length ?? 0) <= 12 && "word"}">${values[key]}</td>`,
    )}${money && html`<td class="sum">${amount ? `${amountText(amount.value)} ${amount.currency}` : "–"}</td>`}</tr>`;
  };
  const headings = ["Case", "Decision", "Cause and disposition", ...columns.map(({ label }) => label)];
  const groups = attention.map(({ reason, entries }) => {
    const sorted = entries.toSorted(
      (a, b) => URGENCY[a.tone] - URGENCY[b.tone] || compareCodePoints(a.subject, b.subject),
    );
    return html`<tbody><tr><th scope="rowgroup" colspan="${headings.length + (money ? 1 : 0)}">${reason}: ${formatNumber(entries.length)}</th></tr>${sorted.map(rowOf)}</tbody>`;
  });
  return html`<section class="attention"><h2>Cases that need attention</h2><table><thead><tr>${headings.map(
    (heading) => html`<th scope="col">${heading}</th>`,
  )}${money && html`<th scope="col" class="sum">${money.label}</th>`}</tr></thead>${groups}</table></section>`;
}
