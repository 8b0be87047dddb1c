import { fieldOfColumn } from "../../core/rules/field-names.ts";
import { eventAt, isCase } from "../../evidence/case/index.ts";
import { isTraffic } from "../../evidence/traffic/index.ts";
import { type FoldedGraph, fold } from "../../graph/fold.ts";
import type { Graph } from "../../graph/graph.ts";
import type { ResultDetails } from "../../views/details.ts";
import { graphSvg } from "../graph-svg.ts";
import { type Content, html } from "../html.ts";
import { statedParty } from "../parties.ts";

/** More than this would be too small to read across a sheet of A4. */
const MOST_BOXES = 30;

export function printedGraph(details: ResultDetails): FoldedGraph {
  return fold(publishedGraph(details), { mostBoxes: MOST_BOXES });
}

export function pictureSection(details: ResultDetails, graph: FoldedGraph): Content {
  if (graph.nodes.length === 0) return undefined;
  const [title, dashes] = isTraffic(details)
    ? ["Who called whom", "A dashed line is a call that is guessed from timing."]
    : ["How the records rest on one another", "What is dashed is not recorded in the evidence."];
  const elements = [...graph.nodes, ...graph.edges];
  const legend = [
    elements.some(({ mark }) => mark === "failure") && "✕ marks a failure.",
    elements.some(({ mark }) => mark === "compared") &&
      "A red outline marks a record that it was compared with.",
    elements.some(({ ghost }) => ghost) && dashes,
    graph.laneNote,
  ];
  return html`<h3>${title}</h3><figure>${graphSvg(graph, "The evidence as a graph. The reasons above say the same in words.")}<figcaption class="muted">${graph.note}. ${legend.filter(Boolean).join(" ")}</figcaption></figure>`;
}

/** A case's lanes and dates come from its events' own fields, which a rulebook may mark private too. */
export function publishedGraph(details: ResultDetails): Graph {
  const graph = details.graph();
  if (!isCase(details)) return graph;
  const { verified } = details;
  const { context, privacy } = verified;
  if (privacy.columns.length === 0) return graph;
  const hidesDates = privacy.columns.some((column) => fieldOfColumn(column).endsWith("/@timestamp"));
  return {
    ...graph,
    nodes: graph.nodes.map((node) => {
      const event = eventAt(context.model, node.key);
      return event
        ? { ...node, lane: statedParty(verified, event) }
        : { ...node, lane: node.lane && privacy.mask(node.lane) };
    }),
    describe: (nodes): string => {
      const detail = graph.describe?.(nodes) ?? "";
      return hidesDates || privacy.occursIn(detail) ? "" : detail;
    },
  };
}
