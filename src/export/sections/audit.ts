// A protocol audit in the HTML report.

import { count, truncate } from "../../base/text.ts";
import {
  type Arrow,
  arrowOf,
  conversationOf,
  describeCapture,
  describeStep,
  ENDINGS,
  isWeakness,
  lanesOf,
  type TrafficDetails,
  taskPath,
  WEAKNESSES,
} from "../../evidence/traffic/index.ts";
import { ARROWHEAD, arrowheadAt } from "../../graph/curve.ts";
import { STATUS_WORDS } from "../../report/outcome.ts";
import type { CheckOverview } from "../../views/overview.ts";
import { type Content, checkBadge, html, lines, type Markup, muted, table } from "../html.ts";

const ENTRIES_SHOWN = 30;
const TASKS_LISTED = 50;
/** A diagram with more lanes than this is too small to read on A4. */
const MOST_LANES = 5;
const LANE = 190;
const ROW = 34;

export function auditSection(
  { audit, result }: TrafficDetails,
  checks: readonly CheckOverview[],
  withPayloads: boolean,
): Content {
  const { calls, tasks } = audit.traffic;
  const shown = calls.slice(0, ENTRIES_SHOWN);
  const paths = tasks.all
    .slice(0, TASKS_LISTED)
    .map((task) => taskPath(task, audit.traffic))
    .map(({ id, agent, steps }) => [html`${agent} ${muted(id)}`, steps.map(describeStep).join(" → ")]);
  return [
    result.traffic && html`<p>${describeCapture(result.traffic)}</p>`,
    html`<h3>Checklist</h3>${table(["Rule", "Outcome", "Detail"], checks.map(ruleRow))}`,
    html`<h3>Sequence${firstOf(shown, calls, "exchange")}</h3>${sequenceOf(shown.map((call) => arrowOf(call, audit)))}`,
    paths.length > 0 &&
      html`<h3>Task lifecycles${firstOf(paths, tasks.all, "task")}</h3>${table(["Task", "Path"], paths)}`,
    withPayloads && html`<h3>Exchanges</h3>${shown.map((call) => exchangeOf(conversationOf(call, audit)))}`,
  ];
}

function firstOf(shown: readonly unknown[], all: readonly unknown[], noun: string): Content {
  return all.length > shown.length && ` (the first ${shown.length} of ${count(all.length, noun)})`;
}

function exchangeOf({ entry, from, to, method, card, turns }: ReturnType<typeof conversationOf>): Markup {
  const said = turns.map(
    ({ heading, parts }) => html`${muted(heading)} ${parts.map(({ text }) => text).join(" ")}`,
  );
  return html`<div class="finding"><b>Entry ${entry}: ${from} → ${to}, ${method}</b>${lines([card, ...said])}</div>`;
}

function ruleRow({ id, title, status, summary }: CheckOverview): Content[] {
  const weakness = isWeakness(id) ? WEAKNESSES[id] : undefined;
  return [
    lines([title, weakness && muted(`${weakness.stride}; ${weakness.severity}; ${weakness.sections}`)]),
    checkBadge(status, (weakness ? ENDINGS : STATUS_WORDS)[status]),
    lines([
      summary.replace(/^[^:]*: /, ""),
      (status === "FAIL" || status === "INCONCLUSIVE") && weakness?.ask,
    ]),
  ];
}

function sequenceOf(arrows: readonly Arrow[]): Markup {
  if (lanesOf(arrows).length <= MOST_LANES) return html`<figure>${sequenceSvg(arrows)}</figure>`;
  return table(
    ["Entry", "From", "To", "Call", "Answer"],
    arrows.map(({ entry, from, to, method, reply, observed }) => [
      entry,
      from,
      to,
      [method, observed.length > 0 && html` <b class="failed">✕ ${observed.join(", ")}</b>`],
      reply,
    ]),
  );
}

function sequenceSvg(arrows: readonly Arrow[]): Markup {
  const lanes = lanesOf(arrows);
  const [width, height] = [lanes.length * LANE, (arrows.length + 1) * ROW + 10];
  const middle = (lane: string): number => (lanes.indexOf(lane) + 0.5) * LANE;
  return html`<svg role="img" aria-label="Sequence diagram" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-size="11" text-anchor="middle">${lanes.map(
    (lane) =>
      html`<text x="${middle(lane)}" y="14" font-weight="600">${truncate(lane, 28)}</text><path d="M${middle(lane)} 20V${height}" stroke="#98a2b3"/>`,
  )}${arrows.map(({ entry, from, to, method, reply, observed }, row) => {
    const [start, end, y] = [middle(from), middle(to), (row + 1.4) * ROW];
    const ink = observed.length > 0 ? "#b42318" : "#1a2230";
    return html`<g fill="${ink}"><path d="M${start} ${y}H${end}" stroke="${ink}"/><path d="${ARROWHEAD}" transform="${arrowheadAt({ x: start, y }, { x: end, y })}"/><text x="${(start + end) / 2}" y="${y - 4}">${entry} ${truncate(method, 30)}${observed.length > 0 && ` ✕ ${observed.join(", ")}`}</text><text x="${(start + end) / 2}" y="${y + 12}" font-size="9">${reply}</text></g>`;
  })}</svg>`;
}
