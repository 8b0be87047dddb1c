import type { StylesheetJson } from "cytoscape";

const MARK_TOKENS = { failure: "bad", removed: "bad", added: "good", altered: "open", notice: "open" };

/** A canvas cannot read CSS variables, so the current theme's are looked up for it. */
export function stylesheetFor(container: Element, zoom: number): StylesheetJson {
  const computed = getComputedStyle(container);
  const token = (name: string): string => computed.getPropertyValue(`--${name}`).trim();
  const inked = (name: string): object => ({ "line-color": token(name), "target-arrow-color": token(name) });
  // A failure keeps its weight on the screen while everything else shrinks.
  const loudWidth = 2 / Math.min(1, zoom);
  const marks = Object.entries(MARK_TOKENS).flatMap(([mark, tone]) => [
    {
      selector: `node.${mark}`,
      style: { "border-color": token(tone), "background-color": token(`${tone}-wash`) },
    },
    { selector: `edge.${mark}`, style: { ...inked(tone), "z-index": 2 } },
  ]);
  return [
    {
      selector: "node",
      style: {
        width: "data(width)",
        height: "data(height)",
        shape: "round-rectangle",
        "corner-radius": "5",
        "background-color": token("surface"),
        "border-color": token("line-strong"),
        "border-width": 1,
        "overlay-opacity": 0,
      },
    },
    { selector: "node.minor", style: { "border-opacity": 0.55 } },
    { selector: "node.anchor", style: { opacity: 0, events: "no" } },
    {
      selector: "edge",
      style: {
        ...inked("line-strong"),
        width: 1,
        "curve-style": "straight",
        "source-endpoint": "data(start)",
        "target-endpoint": "data(end)",
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.65,
        "overlay-opacity": 0,
      },
    },
    {
      selector: "edge.bent",
      style: {
        "curve-style": "round-segments",
        "edge-distances": "endpoints",
        "segment-weights": "data(weights)",
        "segment-distances": "data(distances)",
        "segment-radii": 4,
      },
    },
    { selector: "edge.related", style: { ...inked("accent"), width: 1.6, "z-index": 1 } },
    { selector: "node.related", style: { "border-color": token("accent"), "border-opacity": 1 } },
    { selector: "node.related.none", style: { "background-color": token("accent-wash") } },
    ...marks,
    { selector: "node.compared", style: { "border-color": token("bad"), "border-opacity": 1 } },
    { selector: "node.loud", style: { "border-width": loudWidth, "border-opacity": 1 } },
    { selector: "edge.loud", style: { width: loudWidth } },
    { selector: "node.ghost", style: { "border-style": "dashed" } },
    { selector: "edge.ghost", style: { "line-style": "dashed" } },
    {
      selector: ".lit",
      style: { "underlay-color": token("accent"), "underlay-opacity": 0.4, "underlay-padding": 4 },
    },
  ] as StylesheetJson;
}
