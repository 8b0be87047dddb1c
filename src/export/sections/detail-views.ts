import { fold } from "../../graph/fold.ts";
import { TONE_MARKS } from "../../report/outcome.ts";
import type { DetailRow, DetailView } from "../../views/detail-view.ts";
import type { ResultDetails } from "../../views/details.ts";
import { graphSvg } from "../graph-svg.ts";
import { andMore, type Content, html, table } from "../html.ts";

const ROWS_LISTED = 100;

export function detailSections(details: ResultDetails): Content {
  return details
    .detailViews?.()
    .map(
      (view) =>
        html`<h3>${view.title}</h3><p class="muted" style="break-after: avoid">${view.note}</p>${contentOf(view)}`,
    );
}

function contentOf(view: DetailView): Content {
  if (view.kind === "graph") return html`<figure>${graphSvg(fold(view.graph), view.title)}</figure>`;
  if (view.kind === "table") return rowsOf(view.columns, view.rows);
  return rowsOf(
    ["Step", "Party", "Detail", "Remarks"],
    view.steps.map(({ tone, party, title, detail, time, tags }) => ({
      tone,
      cells: [
        title,
        party === undefined ? "" : view.parties[party],
        [detail, time].filter(Boolean).join(" · "),
        tags.join(", "),
      ],
    })),
  );
}

function rowsOf(columns: readonly string[], rows: readonly DetailRow[]): Content {
  if (rows.length === 0) return html`<p>None.</p>`;
  const listed = rows
    .slice(0, ROWS_LISTED)
    .map(({ tone, cells: [first, ...rest] }) => [
      html`<span class="status ${tone}" style="white-space: normal">${TONE_MARKS[tone]} ${first}</span>`,
      ...rest,
    ]);
  return [table(columns, listed), andMore(rows.length - ROWS_LISTED, "more", "more")];
}
