// The cytoscape side of the graph: it paints boxes and edges, and knows which edge is under the pointer.
// Text is laid over it as HTML, and the browser's own scrolling decides what is in view.
import cytoscape, { type Core, type ElementDefinition } from "cytoscape";
import type { Point } from "../../graph/edge-captions.ts";
import { type GraphElement, isLoud } from "../../graph/graph.ts";
import type { Drawing, PlacedBox, PlacedEdge } from "../../graph/layout.ts";
import type { Lighting } from "./lighting.ts";
import { stylesheetFor } from "./stylesheet.ts";

export class Canvas {
  readonly #cy: Core;
  readonly #container: HTMLElement;
  readonly #stop = new AbortController();

  constructor(container: HTMLElement, zoom: number, onTap: (key: string | undefined) => void) {
    const cy = cytoscape({
      container,
      zoom,
      style: stylesheetFor(container, zoom),
      layout: { name: "preset", fit: false },
      userPanningEnabled: false,
      userZoomingEnabled: false,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.#cy = cy;
    this.#container = container;
    cy.on("tap", ({ target }) => onTap(target === cy ? undefined : target.data("key")));
    cy.on("mouseover mouseout", "edge", ({ type }) =>
      container.classList.toggle("pointing", type === "mouseover"),
    );
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#restyle(), {
      signal: this.#stop.signal,
    });
  }

  /** Element ids are generated, because cytoscape drops a repeated id and reads some ids as selectors. */
  draw({ nodes, edges }: Drawing): void {
    const ends = new Map(nodes.map((box, index) => [box.key, { id: `n${index}`, x: box.x, y: box.y }]));
    const endAt = (key: string): End => ends.get(key) as End;
    this.#cy.resize();
    this.#cy.elements().remove();
    this.#cy.add([
      ...nodes.map((box) => boxElement(box, endAt(box.key).id)),
      ...edges.flatMap((edge, index) => edgeElements(edge, `e${index}`, endAt(edge.from), endAt(edge.to))),
    ]);
  }

  light({ selected, related }: Lighting): void {
    this.#cy.batch(() => {
      for (const element of this.#cy.elements()) {
        element.toggleClass("lit", selected.has(element.data("key")));
        element.toggleClass("related", related.has(element.data("key")));
      }
    });
  }

  /** `origin` is where the drawing's top left corner lies in the container. */
  show(zoom: number, origin: Point): void {
    const hasZoomed = zoom !== this.#cy.zoom();
    // Half a pixel puts a thin line on one row of pixels, and not across two.
    this.#cy.viewport({ zoom, pan: { x: origin.x + 0.5, y: origin.y + 0.5 } });
    if (hasZoomed) this.#restyle();
  }

  destroy(): void {
    this.#stop.abort();
    this.#cy.destroy();
  }

  #restyle(): void {
    this.#cy.style(stylesheetFor(this.#container, this.#cy.zoom()));
  }
}

interface End extends Point {
  id: string;
}

function classesOf(element: GraphElement, others: Record<string, boolean | undefined>): string[] {
  const flags = Object.entries({ ghost: element.ghost, loud: isLoud(element), ...others });
  return [element.mark, ...flags.filter(([, isSet]) => isSet).map(([name]) => name)];
}

function boxElement(box: PlacedBox, id: string): ElementDefinition {
  const { key, x, y, width, height } = box;
  return {
    data: { id, key, width, height },
    position: { x, y },
    classes: classesOf(box, { minor: box.isMinor }),
  };
}

/** Cytoscape takes each corner as a way along the line between the ends, and a distance from that line. */
function edgeElements(edge: PlacedEdge, id: string, from: End, to: End): ElementDefinition[] {
  const [start, end] = [edge.points[0], edge.points.at(-1)] as [Point, Point];
  const corners = edge.points.slice(1, -1);
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  // Cytoscape draws a loop in a way of its own, so a loop ends in an invisible node.
  const isLoop = from === to;
  const target = isLoop ? { id: `${id}-end`, ...end } : to;
  const line = {
    data: {
      id,
      key: edge.key,
      source: from.id,
      target: target.id,
      start: `${start.x - from.x}px ${start.y - from.y}px`,
      end: `${end.x - target.x}px ${end.y - target.y}px`,
      weights: corners.map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
      distances: corners.map(({ x, y }) => ((y - start.y) * dx - (x - start.x) * dy) / length),
    },
    classes: classesOf(edge, { bent: corners.length > 0 }),
  };
  const anchor = { data: { id: target.id, width: 1, height: 1 }, position: { ...end }, classes: "anchor" };
  return isLoop ? [anchor, line] : [line];
}
