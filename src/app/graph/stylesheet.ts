import type { StylesheetJson } from "cytoscape";
import { NODE_HEIGHT, NODE_WIDTH } from "../../graph/layout.ts";

const MARK_TOKENS = { failure: "bad", removed: "bad", added: "good", altered: "open", notice: "open" };

/** A canvas cannot read CSS variables, so the current theme's are looked up for it. */
export function stylesheetFor(container: Element): StylesheetJson {
  const computed = getComputedStyle(container);
  const token = (name: string): string => computed.getPropertyValue(`--${name}`).trim();
  const marks = Object.entries(MARK_TOKENS).flatMap(([mark, tone]) => [
    {
      selector: `node.${mark}`,
      style: { "border-color": token(tone), "background-color": token(`${tone}-wash`), "border-width": 2 },
    },
    {
      selector: `edge.${mark}`,
      style: { "line-color": token(tone), "target-arrow-color": token(tone), color: token(tone), width: 2.2 },
    },
  ]);
  return [
    {
      selector: "node",
      style: {
        width: NODE_WIDTH,
        height: NODE_HEIGHT,
        shape: "round-rectangle",
        "background-color": token("surface"),
        "border-color": token("line-strong"),
        "border-width": 1.2,
        "overlay-opacity": 0,
      },
    },
    {
      selector: "edge",
      style: {
        width: 1.5,
        "curve-style": "straight",
        "line-color": token("line-strong"),
        "target-arrow-shape": "triangle",
        "target-arrow-color": token("line-strong"),
        label: "data(sign)",
        "font-size": 13,
        "font-weight": "bold",
        "text-background-color": token("canvas"),
        "text-background-opacity": 1,
        "text-background-padding": "1px",
        "overlay-opacity": 0,
      },
    },
    {
      selector: "edge[bend != 0]",
      style: {
        "curve-style": "unbundled-bezier",
        "control-point-distances": "data(bend)",
        "control-point-weights": 0.5,
      },
    },
    {
      selector: "edge:loop",
      style: {
        "curve-style": "bezier",
        "control-point-step-size": 70,
        "loop-direction": "0deg",
        "loop-sweep": "40deg",
      },
    },
    ...marks,
    { selector: "node.failure", style: { shape: "cut-rectangle" } },
    { selector: "node.ghost", style: { "border-style": "dashed", "background-opacity": 0.35 } },
    { selector: "edge.ghost", style: { "line-style": "dashed", "target-arrow-fill": "hollow" } },
    { selector: "node.group", style: { "border-style": "double", "border-width": 5 } },
    {
      selector: ".lit",
      style: { "underlay-color": token("accent"), "underlay-opacity": 0.35, "underlay-padding": 6 },
    },
  ] as StylesheetJson;
}
