import { formatNumber } from "../base/text.ts";
import { fold } from "../graph/fold.ts";
import { layOut } from "../graph/layout.ts";
import type { Exhibit, ExhibitRow } from "../result/exhibit.ts";
import { TONE_MARKS } from "../result/outcome.ts";
import { graphSvg } from "./graph-svg.ts";
import { type Content, html, table } from "./html.ts";

const ROWS_LISTED = 100;
const GRAPH_ELEMENTS = 60;

export function exhibitSection(exhibit: Exhibit): Content {
  return html`<h3>${exhibit.title}</h3><p class="muted" style="break-after: avoid">${exhibit.note}</p>${contentOf(exhibit)}`;
}

function contentOf(exhibit: Exhibit): Content {
  if (exhibit.kind === "graph")
    return html`<figure>${graphSvg(layOut(fold(exhibit.graph, [], GRAPH_ELEMENTS)), exhibit.title).svg}</figure>`;
  if (exhibit.kind === "table") return rowsOf(exhibit.columns, exhibit.rows);
  return rowsOf(
    ["Step", "Party", "Detail", "Remarks"],
    exhibit.steps.map(({ tone, party, title, detail, time, tags }) => ({
      tone,
      cells: [
        title,
        party === undefined ? "" : exhibit.parties[party],
        [detail, time].filter(Boolean).join(" · "),
        tags.join(", "),
      ],
    })),
  );
}

function rowsOf(columns: readonly string[], rows: readonly ExhibitRow[]): Content {
  if (rows.length === 0) return html`<p>None.</p>`;
  const listed = rows
    .slice(0, ROWS_LISTED)
    .map(({ tone, cells: [first, ...rest] }) => [
      html`<span class="status ${tone}" style="white-space: normal">${TONE_MARKS[tone]} ${first}</span>`,
      ...rest,
    ]);
  return [
    table(columns, listed),
    rows.length > ROWS_LISTED &&
      html`<p class="muted">And ${formatNumber(rows.length - ROWS_LISTED)} more.</p>`,
  ];
}
